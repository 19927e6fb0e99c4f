import{b as m}from"../chunks/CIPHWL73.js";import{b as o,i as r}from"../chunks/GAI6EYV6.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
