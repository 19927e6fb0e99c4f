import{b as m}from"../chunks/H52GAKRU.js";import{b as o,i as r}from"../chunks/Z3BC2NZ4.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
