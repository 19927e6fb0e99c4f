import{b as m}from"../chunks/BVI2AJ72.js";import{b as o,i as r}from"../chunks/Y6FSXXCP.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
