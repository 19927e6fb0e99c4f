import{b as m}from"../chunks/V7Y5KDPI.js";import{b as o,i as r}from"../chunks/JHYPLG6N.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
