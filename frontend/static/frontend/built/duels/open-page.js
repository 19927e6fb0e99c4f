<<<<<<< HEAD
<<<<<<< HEAD
import{H as r,L as m,a as t,i as o,v as i}from"../chunks/3WNZZUK4.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
=======
<<<<<<< HEAD
import{H as r,L as m,a as t,i as o,v as i}from"../chunks/2EH4D5BV.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
=======
import{G as r,K as m,a as t,i as o,v as i}from"../chunks/J5FSOXQP.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{H as r,L as m,a as t,i as o,v as i}from"../chunks/45SWKNZ5.js";var f=1e4,p=({phase:e,accepted:a,results:s})=>JSON.stringify([e,a,s.map(({played:d,status:n})=>[d,n])]),c=p(o("duel-state"));m(f,async()=>{p(await r(`duels/${t("#duel").dataset.duelId}/`))!==c&&i()});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=open-page.js.map
