<<<<<<< HEAD
import{P as r,a as t,l as o}from"../chunks/C23FDOVJ.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
=======
import{O as r,a as t,l as o}from"../chunks/BUOTCRSE.js";var i=t("#secret").getAttribute("value")??"";t("#copy-secret").addEventListener("click",()=>r(i,o("Token copied.")));history.replaceState(null,"",location.href);
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=tokens-page.js.map
