import{a as m}from"../chunks/BYRUZ7RV.js";import{b as o,g as r}from"../chunks/L6LU4UZR.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
