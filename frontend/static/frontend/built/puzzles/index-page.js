<<<<<<< HEAD
<<<<<<< HEAD
import{a as p}from"../chunks/SN6G47H2.js";import{w as t}from"../chunks/HKSCHIUM.js";import{a as r,h as m,i}from"../chunks/3WNZZUK4.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
=======
<<<<<<< HEAD
import{a as p}from"../chunks/F6XQPUXP.js";import{w as t}from"../chunks/R34ZGO7Q.js";import{a as r,h as m,i}from"../chunks/2EH4D5BV.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
=======
import{a as p}from"../chunks/A5AKKX2G.js";import{w as t}from"../chunks/TPOG7QL5.js";import{a as r,h as m,i}from"../chunks/J5FSOXQP.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as p}from"../chunks/W5S7KERH.js";import{w as t}from"../chunks/IEVMEWWY.js";import{a as r,h as m,i}from"../chunks/45SWKNZ5.js";var o=i("daily-puzzle");new t(r("#preview"),{mode:o.mode,columnsOnly:!0}).show({...o,stock:0},{animate:!1});m("daily",{goal:p(o)});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=index-page.js.map
