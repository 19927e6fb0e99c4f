import{a as p}from"../chunks/WJKOTWN2.js";import{w as t}from"../chunks/DQG2XEWS.js";import{a as r,h as m,i}from"../chunks/KHZOI63J.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
