<<<<<<< HEAD
import{a as p}from"../chunks/PR5IKYNK.js";import{d as e}from"../chunks/VFH6VCGF.js";import{a as i}from"../chunks/GI5JNYZI.js";import"../chunks/R34ZGO7Q.js";import"../chunks/GEO5RDPO.js";import{b as t,i as m}from"../chunks/2EH4D5BV.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
=======
import{a as p}from"../chunks/PMOAKAUB.js";import{d as e}from"../chunks/DBOK5RM6.js";import{a as i}from"../chunks/TNA7A2RT.js";import"../chunks/AG5QUOO6.js";import"../chunks/V7Y5KDPI.js";import{b as t,i as m}from"../chunks/JHYPLG6N.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
>>>>>>> bccef9e (Push notifications to browsers, and post to clubs' chats)
//# sourceMappingURL=result-page.js.map
