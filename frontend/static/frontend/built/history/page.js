<<<<<<< HEAD
import{g as n}from"../chunks/Q2SLTBZC.js";import"../chunks/Z5NOXFEW.js";import{G as s,L as e,b as i,l as t,v as m,y as p}from"../chunks/Y6FSXXCP.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
=======
import{g as n}from"../chunks/JNAIQSGE.js";import"../chunks/P7PFFLKK.js";import{G as s,L as e,b as i,l as t,v as m,y as p}from"../chunks/GAI6EYV6.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=page.js.map
