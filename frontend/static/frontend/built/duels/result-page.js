<<<<<<< HEAD
import{a as p}from"../chunks/WNJYU6AK.js";import{d as e}from"../chunks/FKZFBHM6.js";import{a as i}from"../chunks/QV5P7DFB.js";import"../chunks/Z5NOXFEW.js";import"../chunks/BVI2AJ72.js";import{b as t,i as m}from"../chunks/Y6FSXXCP.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
=======
import{a as p}from"../chunks/YEU77RTS.js";import{d as e}from"../chunks/KZGVCYOP.js";import{a as i}from"../chunks/O2AWKAYI.js";import"../chunks/P7PFFLKK.js";import"../chunks/CIPHWL73.js";import{b as t,i as m}from"../chunks/GAI6EYV6.js";var{position:f,players:s}=m("duel-games");p(s.map(({name:o,entries:r},a)=>({name:o,series:a,record:i(f,r)})));var d=Object.fromEntries(s.map(({game:o,name:r})=>[o,r]));for(let{dataset:o}of t("#reviews"))e(String(o.gameId),{ask:!0,names:d});
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=result-page.js.map
