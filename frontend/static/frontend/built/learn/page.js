<<<<<<< HEAD
import{m as i,v as p,w as s}from"../chunks/43P4UWOG.js";import{b as m}from"../chunks/C23FDOVJ.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
=======
import{m as i,v as p,w as s}from"../chunks/3CELVHPV.js";import{b as m}from"../chunks/BUOTCRSE.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=page.js.map
