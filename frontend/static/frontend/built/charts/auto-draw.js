import{b as m}from"../chunks/NPUKYGFX.js";import{b as o,i as r}from"../chunks/ZIDDHFKJ.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
