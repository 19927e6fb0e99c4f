import{a as r}from"../chunks/FD7HA5DE.js";import{M as t,Q as i,a as o}from"../chunks/C23FDOVJ.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
