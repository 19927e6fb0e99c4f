import{b as m}from"../chunks/DI3NUQSP.js";import{b as o,i as r}from"../chunks/C23FDOVJ.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
