import{a as p}from"../chunks/RQKDA2NY.js";import{w as t}from"../chunks/54XXVKWZ.js";import{a as r,h as m,i}from"../chunks/3EHQ7HNR.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
