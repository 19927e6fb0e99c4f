<<<<<<< HEAD
import{v as n}from"../chunks/43P4UWOG.js";import{A as d,H as a,J as f,M as i,a as r,aa as c,b as p,j as t,u as e}from"../chunks/C23FDOVJ.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
=======
import{v as n}from"../chunks/3CELVHPV.js";import{A as d,G as a,I as f,L as i,a as r,aa as c,b as p,j as t,u as e}from"../chunks/BUOTCRSE.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=page.js.map
