import{b as m}from"../chunks/7NX4PN6S.js";import{b as o,i as r}from"../chunks/2F26QQY6.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
