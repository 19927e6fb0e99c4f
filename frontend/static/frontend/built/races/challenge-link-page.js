import{a as r}from"../chunks/M4XHG5IP.js";import{O as t,S as i,a as o}from"../chunks/KHZOI63J.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
