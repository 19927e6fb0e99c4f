<<<<<<<< HEAD:frontend/static/frontend/built/chunks/GYXRG5NH.js
import{D as p,G as a,r as m}from"./C23FDOVJ.js";var n=200,c=2e3;async function*e(s,t){yield t;for(let i=n;t.status==="waiting"||t.status==="working";i*=1.1){await m(Math.min(i,c));try{t=await a(s)}catch(o){let{status:r}=p(o);if(r>=400&&r<500)throw o}yield t}}export{e as a};
//# sourceMappingURL=GYXRG5NH.js.map
========
import{C as p,F as a,r as m}from"./BUOTCRSE.js";var n=200,c=2e3;async function*e(s,t){yield t;for(let i=n;t.status==="waiting"||t.status==="working";i*=1.1){await m(Math.min(i,c));try{t=await a(s)}catch(o){let{status:r}=p(o);if(r>=400&&r<500)throw o}yield t}}export{e as a};
//# sourceMappingURL=3YRE5RGJ.js.map
>>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons):frontend/static/frontend/built/chunks/3YRE5RGJ.js
