<<<<<<<< HEAD:frontend/static/frontend/built/chunks/XUIPH7NS.js
import{E as p,H as a,r as m}from"./2EH4D5BV.js";var n=200,c=2e3;async function*e(s,t){yield t;for(let i=n;t.status==="waiting"||t.status==="working";i*=1.1){await m(Math.min(i,c));try{t=await a(s)}catch(o){let{status:r}=p(o);if(r>=400&&r<500)throw o}yield t}}export{e as a};
//# sourceMappingURL=XUIPH7NS.js.map
========
import{D as p,G as a,r as m}from"./J5FSOXQP.js";var n=200,c=2e3;async function*e(s,t){yield t;for(let i=n;t.status==="waiting"||t.status==="working";i*=1.1){await m(Math.min(i,c));try{t=await a(s)}catch(o){let{status:r}=p(o);if(r>=400&&r<500)throw o}yield t}}export{e as a};
//# sourceMappingURL=VZW5X2AI.js.map
>>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn):frontend/static/frontend/built/chunks/VZW5X2AI.js
