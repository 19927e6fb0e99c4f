"use strict";(()=>{function r(t,o=document){let n=o.querySelector(t);if(!(n instanceof HTMLElement))throw new Error(`The page has no ${t}.`);return n}var i=55e3,e=r("[name=names]");e.addEventListener("input",()=>{let t=String(new URLSearchParams({names:e.value})).length;e.setCustomValidity(t>i?e.form?.dataset.tooLarge??"":"")});})();
//# sourceMappingURL=class-list-page.js.map
