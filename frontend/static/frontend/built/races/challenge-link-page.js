import{a as r}from"../chunks/6TVH2VRN.js";import{L as t,P as i,a as o}from"../chunks/GAI6EYV6.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
