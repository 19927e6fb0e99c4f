import{a as r}from"../chunks/JURUUEWA.js";import{N as t,R as i,a as o}from"../chunks/7O33OCI2.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
