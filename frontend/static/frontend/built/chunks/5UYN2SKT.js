<<<<<<<< HEAD:frontend/static/frontend/built/chunks/FD7HA5DE.js
import{A as t,C as m,H as p,u as o}from"./C23FDOVJ.js";var n=["race_started","race_full","removed"];async function u(e,a,{replace:c=!1,watch:i}={}){try{let r=await p(e,a),s=r.game&&r.phase!=="finished"?t.game(r.game):t.race(r.id);o(s,{replace:c})}catch(r){if(!(i&&r instanceof m&&n.includes(r.code)))throw r;o(await i())}}export{u as a};
//# sourceMappingURL=FD7HA5DE.js.map
========
import{A as t,B as m,G as p,u as o}from"./BUOTCRSE.js";var n=["race_started","race_full","removed"];async function u(e,a,{replace:c=!1,watch:i}={}){try{let r=await p(e,a),s=r.game&&r.phase!=="finished"?t.game(r.game):t.race(r.id);o(s,{replace:c})}catch(r){if(!(i&&r instanceof m&&n.includes(r.code)))throw r;o(await i())}}export{u as a};
//# sourceMappingURL=5UYN2SKT.js.map
>>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons):frontend/static/frontend/built/chunks/5UYN2SKT.js
