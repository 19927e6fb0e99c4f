<<<<<<< HEAD
import{g as n}from"../chunks/OKPPNEGJ.js";import"../chunks/43P4UWOG.js";import{H as s,M as e,b as i,l as t,v as m,y as p}from"../chunks/C23FDOVJ.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
=======
import{h as n}from"../chunks/2GUV7AKJ.js";import"../chunks/3CELVHPV.js";import{G as s,L as e,b as i,l as t,v as m,y as p}from"../chunks/BUOTCRSE.js";var a={title:t("Resign this game?"),text:t("It ends as a loss, and cannot be resumed."),yes:t("Resign")};for(let o of i("[data-resign]"))e(o,async()=>{let r=o.dataset.resign??"";n(r),await p(a)&&await s(`games/${r}/resign/`).then(m)});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=page.js.map
