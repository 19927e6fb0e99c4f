import{R as r,a as t,l as o}from"../chunks/2F26QQY6.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
//# sourceMappingURL=tokens-page.js.map
