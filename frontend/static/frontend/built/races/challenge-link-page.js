import{a as r}from"../chunks/Z4PK36UD.js";import{L as t,P as i,a as o}from"../chunks/Y6FSXXCP.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
