import{b as m}from"../chunks/6AY3EDGC.js";import{b as o,i as r}from"../chunks/EZOB6U77.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
