import{a as r}from"../chunks/EI3WKHAU.js";import{M as t,Q as i,a as o}from"../chunks/JHYPLG6N.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
