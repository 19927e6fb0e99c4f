<<<<<<< HEAD
<<<<<<< HEAD
import{a as p}from"../chunks/PASJNO5L.js";import{d as e}from"../chunks/XXR2FCB4.js";import{a as i}from"../chunks/XHZ34GX4.js";import"../chunks/HKSCHIUM.js";import"../chunks/76DJIQPP.js";import{b as t,i as m}from"../chunks/3WNZZUK4.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
=======
<<<<<<< HEAD
import{a as p}from"../chunks/PR5IKYNK.js";import{d as e}from"../chunks/VFH6VCGF.js";import{a as i}from"../chunks/GI5JNYZI.js";import"../chunks/R34ZGO7Q.js";import"../chunks/GEO5RDPO.js";import{b as t,i as m}from"../chunks/2EH4D5BV.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
=======
import{d as e}from"../chunks/OGAAFC5U.js";import{a as p}from"../chunks/4OPIL46M.js";import{a as i}from"../chunks/YFPNKER6.js";import"../chunks/TPOG7QL5.js";import"../chunks/VA4K6PFC.js";import{b as t,i as m}from"../chunks/J5FSOXQP.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as p}from"../chunks/BMRIHZ74.js";import{d as e}from"../chunks/DYBZ6HCQ.js";import{a as i}from"../chunks/SFO5RVG7.js";import"../chunks/IEVMEWWY.js";import"../chunks/Y72K7E2N.js";import{b as t,i as m}from"../chunks/45SWKNZ5.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=result-page.js.map
