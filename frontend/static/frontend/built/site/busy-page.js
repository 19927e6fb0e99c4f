import{C as o,a as t}from"../chunks/L6LU4UZR.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
//# sourceMappingURL=busy-page.js.map
