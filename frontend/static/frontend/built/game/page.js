<<<<<<< HEAD
<<<<<<< HEAD
import{a as m,p}from"../chunks/QIOPNDU5.js";import"../chunks/HKSCHIUM.js";import{i as o,l as r,y as i}from"../chunks/3WNZZUK4.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
=======
<<<<<<< HEAD
import{a as m,p}from"../chunks/QKZP56DS.js";import"../chunks/R34ZGO7Q.js";import{i as o,l as r,y as i}from"../chunks/2EH4D5BV.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
=======
import{a as m,k as p}from"../chunks/K3OL2ZQF.js";import"../chunks/TPOG7QL5.js";import{i as o,l as r,x as i}from"../chunks/J5FSOXQP.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as m,p}from"../chunks/2UTZTOKB.js";import"../chunks/IEVMEWWY.js";import{i as o,l as r,y as i}from"../chunks/45SWKNZ5.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=page.js.map
