import{a as r}from"../chunks/ELJSCMZ4.js";import{N as t,R as i,a as o}from"../chunks/2TGRP2E4.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
//# sourceMappingURL=challenge-link-page.js.map
