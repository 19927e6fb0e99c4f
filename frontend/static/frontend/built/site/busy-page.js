import{C as t,a as o}from"../chunks/6VTKKKMN.js";var r=o("#busy");await t(r.dataset.seconds);o(".button",r).click();
//# sourceMappingURL=busy-page.js.map
