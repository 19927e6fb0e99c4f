import{A as m,D as p,p as r}from"./L6LU4UZR.js";var s=200,n=2e3;async function*f(a,t){yield t;for(let o=s;t.status==="waiting"||t.status==="working";o*=1.1){await r(Math.min(o,n));try{t=await p(a)}catch(i){if(!(i instanceof m)||i.status>=400&&i.status<500)throw i}yield t}}export{f as a};
//# sourceMappingURL=2H53QUAA.js.map
