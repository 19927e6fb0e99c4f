<<<<<<< HEAD
<<<<<<< HEAD
import{v as s}from"../chunks/HKSCHIUM.js";import{E as a,K as e,O as n,a as t,b as p,g as m}from"../chunks/3WNZZUK4.js";var d=t("#difficulty"),o=t("#position"),c=t("[data-example]");function r(){let i=t(":checked",d).getAttribute("value")??"";for(let l of p("[data-play]"))l.dataset.difficulty=i}function f(i){m(t("#position-error"),i),o.ariaInvalid=String(i!=="")}n(t("#own-position .primary"),()=>e("games/",{position:o.value}).catch(i=>f(a(i).message)));c.addEventListener("click",()=>{o.value=c.dataset.example??"",f("")});d.addEventListener("change",r);addEventListener("storage",r);r();s();
=======
<<<<<<< HEAD
import{v as s}from"../chunks/R34ZGO7Q.js";import{E as a,K as e,O as n,a as t,b as p,g as m}from"../chunks/2EH4D5BV.js";var d=t("#difficulty"),o=t("#position"),c=t("[data-example]");function r(){let i=t(":checked",d).getAttribute("value")??"";for(let l of p("[data-play]"))l.dataset.difficulty=i}function f(i){m(t("#position-error"),i),o.ariaInvalid=String(i!=="")}n(t("#own-position .primary"),()=>e("games/",{position:o.value}).catch(i=>f(a(i).message)));c.addEventListener("click",()=>{o.value=c.dataset.example??"",f("")});d.addEventListener("change",r);addEventListener("storage",r);r();s();
=======
import{v as s}from"../chunks/TPOG7QL5.js";import{D as a,J as e,N as n,a as t,b as p,g as m}from"../chunks/J5FSOXQP.js";var d=t("#difficulty"),o=t("#position"),c=t("[data-example]");function r(){let i=t(":checked",d).getAttribute("value")??"";for(let l of p("[data-play]"))l.dataset.difficulty=i}function f(i){m(t("#position-error"),i),o.ariaInvalid=String(i!=="")}n(t("#own-position .primary"),()=>e("games/",{position:o.value}).catch(i=>f(a(i).message)));c.addEventListener("click",()=>{o.value=c.dataset.example??"",f("")});d.addEventListener("change",r);addEventListener("storage",r);r();s();
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{v as s}from"../chunks/IEVMEWWY.js";import{E as a,K as e,O as n,a as t,b as p,g as m}from"../chunks/45SWKNZ5.js";var d=t("#difficulty"),o=t("#position"),c=t("[data-example]");function r(){let i=t(":checked",d).getAttribute("value")??"";for(let l of p("[data-play]"))l.dataset.difficulty=i}function f(i){m(t("#position-error"),i),o.ariaInvalid=String(i!=="")}n(t("#own-position .primary"),()=>e("games/",{position:o.value}).catch(i=>f(a(i).message)));c.addEventListener("click",()=>{o.value=c.dataset.example??"",f("")});d.addEventListener("change",r);addEventListener("storage",r);r();s();
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=page.js.map
