import{b as m}from"../chunks/HJJURJGN.js";import{b as o,i as r}from"../chunks/55ZMWQGK.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
