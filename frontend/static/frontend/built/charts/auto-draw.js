<<<<<<< HEAD
<<<<<<< HEAD
import{b as m}from"../chunks/76DJIQPP.js";import{b as o,i as r}from"../chunks/3WNZZUK4.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
=======
<<<<<<< HEAD
import{b as m}from"../chunks/GEO5RDPO.js";import{b as o,i as r}from"../chunks/2EH4D5BV.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
=======
import{b as m}from"../chunks/VA4K6PFC.js";import{b as o,i as r}from"../chunks/J5FSOXQP.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{b as m}from"../chunks/Y72K7E2N.js";import{b as o,i as r}from"../chunks/45SWKNZ5.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=auto-draw.js.map
