<<<<<<< HEAD
import{a as p}from"../chunks/LNLKYQVI.js";import{d as e}from"../chunks/SEU3EPIW.js";import{a as i}from"../chunks/LP2IAMYA.js";import"../chunks/43P4UWOG.js";import"../chunks/DI3NUQSP.js";import{b as t,i as m}from"../chunks/C23FDOVJ.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
=======
import{a as p}from"../chunks/GIGZXD2U.js";import{d as e}from"../chunks/A4H2CHEA.js";import{a as i}from"../chunks/P5544NFC.js";import"../chunks/3CELVHPV.js";import"../chunks/RUC6U2VR.js";import{b as t,i as m}from"../chunks/BUOTCRSE.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=result-page.js.map
