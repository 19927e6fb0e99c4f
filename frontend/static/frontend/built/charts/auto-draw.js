import{a as m}from"../chunks/JEUTI2J7.js";import{b as o,g as r}from"../chunks/U4QWVH4G.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
