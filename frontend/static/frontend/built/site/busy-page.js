<<<<<<< HEAD
<<<<<<< HEAD
import{G as o,a as t}from"../chunks/3WNZZUK4.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
=======
<<<<<<< HEAD
import{G as o,a as t}from"../chunks/2EH4D5BV.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
=======
import{F as o,a as t}from"../chunks/J5FSOXQP.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{G as o,a as t}from"../chunks/45SWKNZ5.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=busy-page.js.map
