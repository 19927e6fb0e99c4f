<<<<<<< HEAD
<<<<<<< HEAD
import{m as n}from"../chunks/QIOPNDU5.js";import"../chunks/HKSCHIUM.js";import{I as s,N as e,b as i,l as t,v as m,z as p}from"../chunks/3WNZZUK4.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
=======
<<<<<<< HEAD
import{m as n}from"../chunks/QKZP56DS.js";import"../chunks/R34ZGO7Q.js";import{I as s,N as e,b as i,l as t,v as m,z as p}from"../chunks/2EH4D5BV.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
=======
import{h as n}from"../chunks/K3OL2ZQF.js";import"../chunks/TPOG7QL5.js";import{H as s,M as e,b as i,l as t,v as m,y as p}from"../chunks/J5FSOXQP.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{m as n}from"../chunks/2UTZTOKB.js";import"../chunks/IEVMEWWY.js";import{I as s,N as e,b as i,l as t,v as m,z as p}from"../chunks/45SWKNZ5.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=page.js.map
