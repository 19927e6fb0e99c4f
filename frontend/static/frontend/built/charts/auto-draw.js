import{a as m}from"../chunks/63AHRYDH.js";import{b as o,g as r}from"../chunks/6VTKKKMN.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
