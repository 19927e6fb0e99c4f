<<<<<<< HEAD
<<<<<<< HEAD
import{B as m,H as p,L as e,a as r,g as i,l as o}from"../chunks/3WNZZUK4.js";var a=3e3,n=r("#waiting"),l=!1;e(a,async()=>{if(l)return;let{results:s}=await p("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
=======
<<<<<<< HEAD
import{B as m,H as p,L as e,a as r,g as i,l as o}from"../chunks/2EH4D5BV.js";var a=3e3,n=r("#waiting"),l=!1;e(a,async()=>{if(l)return;let{results:s}=await p("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
=======
import{A as m,G as e,K as p,a as r,g as i,l as o}from"../chunks/J5FSOXQP.js";var a=3e3,n=r("#waiting"),l=!1;p(a,async()=>{if(l)return;let{results:s}=await e("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{B as m,H as p,L as e,a as r,g as i,l as o}from"../chunks/45SWKNZ5.js";var a=3e3,n=r("#waiting"),l=!1;e(a,async()=>{if(l)return;let{results:s}=await p("clubs/"),t=s.find(({id:u})=>u===n.dataset.clubId);l=t?.role!==null,t?.role&&location.replace(m.club(t.id)),!t&&(i(n,o("Your request was turned down.")),r("#waiting + form").hidden=!0)});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=invitation-page.js.map
