"use strict";(()=>{function n(e,r=document){let t=r.querySelector(e);if(!(t instanceof HTMLElement))throw new Error(`The page has no ${e}.`);return t}n("#print").addEventListener("click",()=>print());})();
//# sourceMappingURL=class-sheet-page.js.map
