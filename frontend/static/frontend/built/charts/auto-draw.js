import{b as m}from"../chunks/3EOO6KL4.js";import{b as o,i as r}from"../chunks/2TGRP2E4.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
//# sourceMappingURL=auto-draw.js.map
