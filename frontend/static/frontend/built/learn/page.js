<<<<<<< HEAD
import{m as i,v as p,w as s}from"../chunks/Z5NOXFEW.js";import{b as m}from"../chunks/Y6FSXXCP.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
=======
import{m as i,v as p,w as s}from"../chunks/P7PFFLKK.js";import{b as m}from"../chunks/GAI6EYV6.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=page.js.map
