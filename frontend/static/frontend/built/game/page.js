<<<<<<< HEAD
import{a as m,j as p}from"../chunks/OKPPNEGJ.js";import"../chunks/43P4UWOG.js";import{i as o,l as r,x as i}from"../chunks/C23FDOVJ.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
=======
import{a as m,k as p}from"../chunks/2GUV7AKJ.js";import"../chunks/3CELVHPV.js";import{i as o,l as r,x as i}from"../chunks/BUOTCRSE.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=page.js.map
