import{a as p}from"../chunks/QH6OC627.js";import{w as t}from"../chunks/3CELVHPV.js";import{a as r,h as m,i}from"../chunks/BUOTCRSE.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
