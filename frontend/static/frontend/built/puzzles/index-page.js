import{a as p}from"../chunks/5TVAOQAE.js";import{w as t}from"../chunks/4E33QPZS.js";import{a as r,h as m,i}from"../chunks/Z3BC2NZ4.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
