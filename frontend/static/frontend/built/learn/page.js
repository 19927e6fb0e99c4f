<<<<<<< HEAD
<<<<<<< HEAD
import{m as i,v as p,w as s}from"../chunks/HKSCHIUM.js";import{b as m}from"../chunks/3WNZZUK4.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
=======
<<<<<<< HEAD
import{m as i,v as p,w as s}from"../chunks/R34ZGO7Q.js";import{b as m}from"../chunks/2EH4D5BV.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
=======
import{m as i,v as p,w as s}from"../chunks/TPOG7QL5.js";import{b as m}from"../chunks/J5FSOXQP.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{m as i,v as p,w as s}from"../chunks/IEVMEWWY.js";import{b as m}from"../chunks/45SWKNZ5.js";p();for(let o of m("[data-opening]")){let{opening:r="",hidden:e="",up:n="",stockSize:a}=o.dataset,[d,f]=[e.split(" "),n.split(" ")],c=Array.from({length:i(r).width},(h,t)=>({hidden:Number(d[t]),up:[f[t]]}));new s(o,{mode:r}).show({columns:c,stock:Number(a),runs:[]},{animate:!1})}
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=page.js.map
