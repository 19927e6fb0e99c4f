<<<<<<< HEAD
<<<<<<< HEAD
import{Q as r,a as t,l as o}from"../chunks/3WNZZUK4.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
=======
<<<<<<< HEAD
import{Q as r,a as t,l as o}from"../chunks/2EH4D5BV.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
=======
import{P as r,a as t,l as o}from"../chunks/J5FSOXQP.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{Q as r,a as t,l as o}from"../chunks/45SWKNZ5.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=tokens-page.js.map
