import{b as m}from"../chunks/IPIEV2NS.js";import{b as o,i as r}from"../chunks/3EHQ7HNR.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
