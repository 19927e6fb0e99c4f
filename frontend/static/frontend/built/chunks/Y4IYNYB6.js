<<<<<<<< HEAD:frontend/static/frontend/built/chunks/TM5J3VM6.js
import{V as c,Z as d,a as r,g as m,i as p,l as s}from"./C23FDOVJ.js";var v=p("bot-figures"),e=r("#bot-level"),i="",b=()=>Number(e.value);function l(t){i=t;let o=v.find(n=>n.mode===t&&n.level===b());if(!o)return;let[a,f]=[Math.round(100*o.win_rate),c(o.seconds_per_move,1)],u={mode:d(t),percent:a,seconds:f};m(r("#bot-record"),s("At {mode}, it wins {percent}% of its games and takes {seconds} s a move.",u))}function _(){e.selectedIndex=(e.selectedIndex+1)%e.length,l(i)}e.addEventListener("change",()=>l(i));export{b as a,l as b,_ as c};
//# sourceMappingURL=TM5J3VM6.js.map
========
import{V as c,Z as d,a as r,g as m,i as p,l as s}from"./BUOTCRSE.js";var v=p("bot-figures"),e=r("#bot-level"),i="",b=()=>Number(e.value);function l(t){i=t;let o=v.find(n=>n.mode===t&&n.level===b());if(!o)return;let[a,f]=[Math.round(100*o.win_rate),c(o.seconds_per_move,1)],u={mode:d(t),percent:a,seconds:f};m(r("#bot-record"),s("At {mode}, it wins {percent}% of its games and takes {seconds} s a move.",u))}function _(){e.selectedIndex=(e.selectedIndex+1)%e.length,l(i)}e.addEventListener("change",()=>l(i));export{b as a,l as b,_ as c};
//# sourceMappingURL=Y4IYNYB6.js.map
>>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons):frontend/static/frontend/built/chunks/Y4IYNYB6.js
