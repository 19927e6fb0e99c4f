import{E as o,a as t}from"../chunks/GAI6EYV6.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
//# sourceMappingURL=busy-page.js.map
