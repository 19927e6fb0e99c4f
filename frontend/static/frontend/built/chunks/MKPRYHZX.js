<<<<<<< HEAD:frontend/static/frontend/built/chunks/MKPRYHZX.js
import{B as t,D as m,I as p,u as o}from"./3WNZZUK4.js";var n=["race_started","race_full","removed"];async function u(e,a,{replace:c=!1,watch:i}={}){try{let r=await p(e,a),s=r.game&&r.phase!=="finished"?t.game(r.game):t.race(r.id);o(s,{replace:c})}catch(r){if(!(i&&r instanceof m&&n.includes(r.code)))throw r;o(await i())}}export{u as a};
//# sourceMappingURL=MKPRYHZX.js.map
=======
<<<<<<<< HEAD:frontend/static/frontend/built/chunks/BZ7V6UGV.js
import{B as t,D as m,I as p,u as o}from"./2EH4D5BV.js";var n=["race_started","race_full","removed"];async function u(e,a,{replace:c=!1,watch:i}={}){try{let r=await p(e,a),s=r.game&&r.phase!=="finished"?t.game(r.game):t.race(r.id);o(s,{replace:c})}catch(r){if(!(i&&r instanceof m&&n.includes(r.code)))throw r;o(await i())}}export{u as a};
//# sourceMappingURL=BZ7V6UGV.js.map
========
import{A as t,C as m,H as p,u as o}from"./J5FSOXQP.js";var n=["race_started","race_full","removed"];async function u(e,a,{replace:c=!1,watch:i}={}){try{let r=await p(e,a),s=r.game&&r.phase!=="finished"?t.game(r.game):t.race(r.id);o(s,{replace:c})}catch(r){if(!(i&&r instanceof m&&n.includes(r.code)))throw r;o(await i())}}export{u as a};
//# sourceMappingURL=MTI7ONXV.js.map
>>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn):frontend/static/frontend/built/chunks/MTI7ONXV.js
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn):frontend/static/frontend/built/chunks/BZ7V6UGV.js
