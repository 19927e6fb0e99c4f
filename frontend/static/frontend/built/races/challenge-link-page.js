<<<<<<< HEAD
import{a as r}from"../chunks/FD7HA5DE.js";import{M as t,Q as i,a as o}from"../chunks/C23FDOVJ.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
=======
import{a as r}from"../chunks/5UYN2SKT.js";import{L as t,P as i,a as o}from"../chunks/BUOTCRSE.js";var p=o("#accept");t(p,()=>r(`races/challenges/${p.dataset.linkId}/accept/`));o("#copy").addEventListener("click",()=>i(location.pathname));
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=challenge-link-page.js.map
