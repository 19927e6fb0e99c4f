import{a as p}from"../chunks/VWG5MFCS.js";import{w as t}from"../chunks/MJ45YLIN.js";import{a as r,h as m,i}from"../chunks/2F26QQY6.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
