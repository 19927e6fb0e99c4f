import{A as m,D as p,l as r}from"./6VTKKKMN.js";var s=200,n=2e3;async function*f(a,t){yield t;for(let o=s;t.status==="waiting"||t.status==="working";o*=1.1){await r(Math.min(o,n));try{t=await p(a)}catch(i){if(!(i instanceof m)||i.status>=400&&i.status<500)throw i}yield t}}export{f as a};
//# sourceMappingURL=W4LGU7J7.js.map
