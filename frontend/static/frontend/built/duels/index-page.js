<<<<<<< HEAD
import{A as r,H as n,J as s,M as i,N as u,a as o,j as a,u as m}from"../chunks/C23FDOVJ.js";var e=t=>o(`#${t}`).value;async function p(t){return(await n("duels/",{mode:a("mode"),by:e("by"),days:e("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await p({opponent:e("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await p({}))));i(o("#seek"),async()=>s(`duels/${await p({anyone:!0})}/attempt/`));
=======
import{A as r,G as n,I as s,L as i,M as u,a as o,j as a,u as m}from"../chunks/BUOTCRSE.js";var e=t=>o(`#${t}`).value;async function p(t){return(await n("duels/",{mode:a("mode"),by:e("by"),days:e("days"),...t})).id}u(o("#challenge"),async()=>m(r.duel(await p({opponent:e("opponent")}))));i(o("#make-link"),async()=>m(r.duel(await p({}))));i(o("#seek"),async()=>s(`duels/${await p({anyone:!0})}/attempt/`));
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=index-page.js.map
