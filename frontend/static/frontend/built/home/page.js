<<<<<<< HEAD
<<<<<<< HEAD
import{v as n}from"../chunks/HKSCHIUM.js";import{B as d,I as a,K as f,N as i,a as r,b as p,j as t,na as c,u as e}from"../chunks/3WNZZUK4.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
=======
<<<<<<< HEAD
import{v as n}from"../chunks/R34ZGO7Q.js";import{B as d,I as a,K as f,N as i,a as r,b as p,j as t,na as c,u as e}from"../chunks/2EH4D5BV.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
=======
import{v as n}from"../chunks/TPOG7QL5.js";import{A as d,H as a,J as f,M as i,a as r,b as p,ca as c,j as t,u as e}from"../chunks/J5FSOXQP.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{v as n}from"../chunks/IEVMEWWY.js";import{B as d,I as a,K as f,N as i,a as r,b as p,j as t,oa as c,u as e}from"../chunks/45SWKNZ5.js";function m(){for(let o of p("[data-for-mode]"))o.hidden=o.dataset.forMode!==t("mode")}i(r("[data-quick-race]"),async()=>{let o=await a("races/quick/",{mode:t("mode")});e(d.race(o.id))});i(r("[data-play-picked]"),()=>f("games/",{mode:t("mode"),difficulty:c("difficulty")||void 0}));r("[data-mode-picker]").addEventListener("change",m);addEventListener("storage",m);m();n();
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=page.js.map
