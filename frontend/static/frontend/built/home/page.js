<<<<<<< HEAD
import{v as n}from"../chunks/Z5NOXFEW.js";import{$ as c,A as d,G as a,I as f,L as i,a as r,b as p,j as t,u as e}from"../chunks/Y6FSXXCP.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
=======
import{v as n}from"../chunks/P7PFFLKK.js";import{$ as c,A as d,G as a,I as f,L as i,a as r,b as p,j as t,u as e}from"../chunks/GAI6EYV6.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=page.js.map
