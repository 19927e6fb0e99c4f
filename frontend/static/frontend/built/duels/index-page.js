<<<<<<< HEAD
<<<<<<< HEAD
import{B as r,I as n,K as s,N as i,O as u,a as o,j as a,u as m}from"../chunks/3WNZZUK4.js";var p=t=>o(`#${t}`).value;async function e(t){return(await n("duels/",{mode:a("mode"),by:p("by"),days:p("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await e({opponent:p("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await e({}))));i(o("#seek"),async()=>s(`duels/${await e({anyone:!0})}/attempt/`));
=======
<<<<<<< HEAD
import{B as r,I as n,K as s,N as i,O as u,a as o,j as a,u as m}from"../chunks/2EH4D5BV.js";var p=t=>o(`#${t}`).value;async function e(t){return(await n("duels/",{mode:a("mode"),by:p("by"),days:p("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await e({opponent:p("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await e({}))));i(o("#seek"),async()=>s(`duels/${await e({anyone:!0})}/attempt/`));
=======
import{A as r,H as n,J as s,M as i,N as u,a as o,j as a,u as m}from"../chunks/J5FSOXQP.js";var e=t=>o(`#${t}`).value;async function p(t){return(await n("duels/",{mode:a("mode"),by:e("by"),days:e("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await p({opponent:e("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await p({}))));i(o("#seek"),async()=>s(`duels/${await p({anyone:!0})}/attempt/`));
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{B as r,I as n,K as s,N as i,O as u,a as o,j as a,u as m}from"../chunks/45SWKNZ5.js";var p=t=>o(`#${t}`).value;async function e(t){return(await n("duels/",{mode:a("mode"),by:p("by"),days:p("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await e({opponent:p("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await e({}))));i(o("#seek"),async()=>s(`duels/${await e({anyone:!0})}/attempt/`));
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=index-page.js.map
