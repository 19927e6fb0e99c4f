import{a as p}from"../chunks/XFROO6KG.js";import{w as t}from"../chunks/RUJYROO4.js";import{a as r,h as m,i}from"../chunks/2TGRP2E4.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
//# sourceMappingURL=index-page.js.map
