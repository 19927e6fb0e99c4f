<<<<<<< HEAD
<<<<<<< HEAD
import{a as r}from"../chunks/MKPRYHZX.js";import{N as t,R as i,a as o}from"../chunks/3WNZZUK4.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
=======
<<<<<<< HEAD
import{a as r}from"../chunks/BZ7V6UGV.js";import{N as t,R as i,a as o}from"../chunks/2EH4D5BV.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
=======
import{a as r}from"../chunks/MTI7ONXV.js";import{M as t,Q as i,a as o}from"../chunks/J5FSOXQP.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as r}from"../chunks/7NYZOMNT.js";import{N as t,R as i,a as o}from"../chunks/45SWKNZ5.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=challenge-link-page.js.map
