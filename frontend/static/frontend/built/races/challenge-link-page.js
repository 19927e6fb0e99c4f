import{a as r}from"../chunks/GYFK4AGX.js";import{N as t,R as i,a as o}from"../chunks/3EHQ7HNR.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
