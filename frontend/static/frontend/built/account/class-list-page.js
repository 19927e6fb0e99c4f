"use strict";(()=>{function r(e,o=document){let n=o.querySelector(e);if(!(n instanceof HTMLElement))throw new Error(`The page has no ${e}.`);return n}var a=55e3,t=r("[name=names]");t.addEventListener("input",()=>{let e=String(new URLSearchParams({names:t.value})).length;t.setCustomValidity(e>a?t.form?.dataset.tooLarge??"":"")});})();
//# sourceMappingURL=class-list-page.js.map
