<<<<<<< HEAD
import{a as m,j as p}from"../chunks/Q2SLTBZC.js";import"../chunks/Z5NOXFEW.js";import{i as o,l as r,x as i}from"../chunks/Y6FSXXCP.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
=======
import{a as m,j as p}from"../chunks/JNAIQSGE.js";import"../chunks/P7PFFLKK.js";import{i as o,l as r,x as i}from"../chunks/GAI6EYV6.js";var e=o("game-state"),a=p(e);m(({kind:t})=>{t!==e.kind&&(a.close(),history.replaceState({becamePractice:t==="practice"},""),location.reload())});history.state?.becamePractice&&(history.replaceState(null,""),i(r("This game now counts as practice. Your account's own attempt is the ranked one.")));
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=page.js.map
