<<<<<<< HEAD
import{G as r,K as m,a as t,i as o,v as i}from"../chunks/C23FDOVJ.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
=======
import{F as r,J as m,a as t,i as o,v as i}from"../chunks/BUOTCRSE.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=open-page.js.map
