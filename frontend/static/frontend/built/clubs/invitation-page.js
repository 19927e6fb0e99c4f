<<<<<<< HEAD
import{A as m,G as e,K as p,a as r,g as i,l as o}from"../chunks/C23FDOVJ.js";var a=3e3,n=r("#waiting"),l=!1;p(a,async()=>{if(l)return;let{results:s}=await e("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
=======
import{A as m,F as e,J as p,a as r,g as i,l as o}from"../chunks/BUOTCRSE.js";var a=3e3,n=r("#waiting"),l=!1;p(a,async()=>{if(l)return;let{results:s}=await e("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=invitation-page.js.map
