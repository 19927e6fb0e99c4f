"use strict";(()=>{function n(t,r=document){let e=r.querySelector(t);if(!(e instanceof HTMLElement))throw new Error(`The page has no ${t}.`);return e}n("#print").addEventListener("click",()=>print());})();
//# sourceMappingURL=class-sheet-page.js.map
