import{a as p}from"../chunks/BGLOMYVI.js";import{G as o,J as r,a as t}from"../chunks/L6LU4UZR.js";var i=t("#accept");i.addEventListener("click",()=>o(i,()=>p(`races/challenges/${i.dataset.linkId}/accept/`)));t("#copy").addEventListener("click",()=>r(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
