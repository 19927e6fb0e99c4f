import{a as p}from"../chunks/N45EWRHY.js";import{w as t}from"../chunks/ALZE235A.js";import{a as r,h as m,i}from"../chunks/7O33OCI2.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
