<<<<<<< HEAD:frontend/static/frontend/built/chunks/EUCYCCQC.js
import{E as r,H as o}from"./3WNZZUK4.js";var e=2e3,m=5,h=class{#t="";#s=!1;#i;#r=new Set;#h;constructor(t){this.#h=t}open(t){clearTimeout(this.#i),[this.#t,this.#i]=[t,void 0],t&&this.#o()}refresh(t,i){[this.#t,this.#s]=[t,!0],t&&(this.#i??=setTimeout(()=>this.#o(),Math.random()*i*m))}async#o(){let t=this.#t;if(this.#s=this.#r.has(t),this.#i=setTimeout(()=>this.#s&&this.#t?this.#o():this.#i=void 0,e),!(!t||this.#s)){this.#r.add(t);try{let i=await o(t);t===this.#t&&this.#h(i)}catch(i){let{status:s}=r(i);(!s||s>=500)&&this.refresh(this.#t,0)}finally{this.#r.delete(t)}}}};export{h as a};
//# sourceMappingURL=EUCYCCQC.js.map
=======
<<<<<<<< HEAD:frontend/static/frontend/built/chunks/OXDOUS2N.js
import{E as r,H as o}from"./2EH4D5BV.js";var e=2e3,m=5,h=class{#t="";#s=!1;#i;#r=new Set;#h;constructor(t){this.#h=t}open(t){clearTimeout(this.#i),[this.#t,this.#i]=[t,void 0],t&&this.#o()}refresh(t,i){[this.#t,this.#s]=[t,!0],t&&(this.#i??=setTimeout(()=>this.#o(),Math.random()*i*m))}async#o(){let t=this.#t;if(this.#s=this.#r.has(t),this.#i=setTimeout(()=>this.#s&&this.#t?this.#o():this.#i=void 0,e),!(!t||this.#s)){this.#r.add(t);try{let i=await o(t);t===this.#t&&this.#h(i)}catch(i){let{status:s}=r(i);(!s||s>=500)&&this.refresh(this.#t,0)}finally{this.#r.delete(t)}}}};export{h as a};
//# sourceMappingURL=OXDOUS2N.js.map
========
import{D as r,G as o}from"./J5FSOXQP.js";var e=2e3,m=5,h=class{#t="";#s=!1;#i;#r=new Set;#h;constructor(t){this.#h=t}open(t){clearTimeout(this.#i),[this.#t,this.#i]=[t,void 0],t&&this.#o()}refresh(t,i){[this.#t,this.#s]=[t,!0],t&&(this.#i??=setTimeout(()=>this.#o(),Math.random()*i*m))}async#o(){let t=this.#t;if(this.#s=this.#r.has(t),this.#i=setTimeout(()=>this.#s&&this.#t?this.#o():this.#i=void 0,e),!(!t||this.#s)){this.#r.add(t);try{let i=await o(t);t===this.#t&&this.#h(i)}catch(i){let{status:s}=r(i);(!s||s>=500)&&this.refresh(this.#t,0)}finally{this.#r.delete(t)}}}};export{h as a};
//# sourceMappingURL=TBLUG52L.js.map
>>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn):frontend/static/frontend/built/chunks/TBLUG52L.js
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn):frontend/static/frontend/built/chunks/OXDOUS2N.js
