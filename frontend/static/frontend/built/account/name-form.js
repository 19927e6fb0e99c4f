<<<<<<< HEAD
<<<<<<< HEAD
import{I as r,O as a,a as m,l as t,y as p}from"../chunks/3WNZZUK4.js";var n=m("#name-form"),e=m("input",n);a(m("button",n),async()=>{let o=await r("me/",{display_name:e.value},"PATCH"),i=o.display_name===e.dataset.supplied;e.value=i?"":o.display_name;let s=i?t("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):t("Others now see you as {name}.",{name:o.display_name||o.name});p(s,{tone:"good"})});
=======
<<<<<<< HEAD
import{I as r,O as a,a as m,l as t,y as p}from"../chunks/2EH4D5BV.js";var n=m("#name-form"),e=m("input",n);a(m("button",n),async()=>{let o=await r("me/",{display_name:e.value},"PATCH"),i=o.display_name===e.dataset.supplied;e.value=i?"":o.display_name;let s=i?t("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):t("Others now see you as {name}.",{name:o.display_name||o.name});p(s,{tone:"good"})});
=======
import{H as p,N as r,a as m,l as e,x as i}from"../chunks/J5FSOXQP.js";var n=m("#name-form"),t=m("input",n);r(m("button",n),async()=>{let o=await p("me/",{display_name:t.value},"PATCH"),a=o.display_name===t.dataset.supplied;t.value=a?"":o.display_name;let s=a?e("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):e("Others now see you as {name}.",{name:o.display_name||o.name});i(s,{tone:"good"})});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{I as r,O as a,a as m,l as t,y as p}from"../chunks/45SWKNZ5.js";var n=m("#name-form"),e=m("input",n);a(m("button",n),async()=>{let o=await r("me/",{display_name:e.value},"PATCH"),i=o.display_name===e.dataset.supplied;e.value=i?"":o.display_name;let s=i?t("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):t("Others now see you as {name}.",{name:o.display_name||o.name});p(s,{tone:"good"})});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=name-form.js.map
