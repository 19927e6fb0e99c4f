import{b as m}from"../chunks/GEO5RDPO.js";import{b as o,i as r}from"../chunks/2EH4D5BV.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
