import{I as r,a as t,j as o}from"../chunks/L6LU4UZR.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
//# sourceMappingURL=tokens-page.js.map
