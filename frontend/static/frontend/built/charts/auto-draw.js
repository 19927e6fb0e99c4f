import{b as m}from"../chunks/OKNWI4CB.js";import{b as o,i as r}from"../chunks/7O33OCI2.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
