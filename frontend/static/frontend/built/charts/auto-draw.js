import{b as m}from"../chunks/2TCBIH3R.js";import{b as o,i as r}from"../chunks/KHZOI63J.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
