import{I as r,a as t,t as o}from"../chunks/6VTKKKMN.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
//# sourceMappingURL=tokens-page.js.map
