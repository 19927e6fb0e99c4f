<<<<<<< HEAD
import{b as m,c as t,d as n}from"../chunks/MCU6JOLH.js";import{P as e,h as o,l as r,y as i}from"../chunks/3WNZZUK4.js";var p="spiderette.push-declined",c=720*3600*1e3;function s(){try{return Date.now()-Number(localStorage.getItem(p))<c}catch{return!0}}o("offer",{shown:!s()&&(!t()||m()),obstacle:t()});e("offer",async a=>{a==="accept"?(await n(),i(r("Notifications are on. You can choose which ones in your inbox."))):localStorage.setItem(p,String(Date.now())),o("offer",{shown:!1})});
=======
import{b as m,c as t,d as n}from"../chunks/TJKMBVI5.js";import{P as e,h as o,l as r,y as i}from"../chunks/45SWKNZ5.js";var p="spiderette.push-declined",c=720*3600*1e3;function s(){try{return Date.now()-Number(localStorage.getItem(p))<c}catch{return!0}}o("offer",{shown:!s()&&(!t()||m()),obstacle:t()});e("offer",async a=>{a==="accept"?(await n(),i(r("Notifications are on. You can choose which ones in your inbox."))):localStorage.setItem(p,String(Date.now())),o("offer",{shown:!1})});
>>>>>>> e985486 (Offer no rematch against a guest who has left)
//# sourceMappingURL=offer.js.map
