import{C as t,a as o}from"../chunks/U4QWVH4G.js";var r=o("#busy");await t(r.dataset.seconds);o(".button",r).click();
//# sourceMappingURL=busy-page.js.map
