import{a as p}from"../chunks/TLLXKSWW.js";import{G as o,J as r,a as t}from"../chunks/U4QWVH4G.js";var i=t("#accept");i.addEventListener("click",()=>o(i,()=>p(`races/challenges/${i.dataset.linkId}/accept/`)));t("#copy").addEventListener("click",()=>r(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
