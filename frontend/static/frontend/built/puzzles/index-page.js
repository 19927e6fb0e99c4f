import{a as p}from"../chunks/F6XQPUXP.js";import{w as t}from"../chunks/R34ZGO7Q.js";import{a as r,h as m,i}from"../chunks/2EH4D5BV.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
