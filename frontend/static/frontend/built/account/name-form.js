<<<<<<< HEAD
import{H as p,N as r,a as m,l as e,x as i}from"../chunks/C23FDOVJ.js";var n=m("#name-form"),t=m("input",n);r(m("button",n),async()=>{let o=await p("me/",{display_name:t.value},"PATCH"),a=o.display_name===t.dataset.supplied;t.value=a?"":o.display_name;let s=a?e("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):e("Others now see you as {name}.",{name:o.display_name||o.name});i(s,{tone:"good"})});
=======
import{G as p,M as r,a as m,l as e,x as i}from"../chunks/BUOTCRSE.js";var n=m("#name-form"),t=m("input",n);r(m("button",n),async()=>{let o=await p("me/",{display_name:t.value},"PATCH"),a=o.display_name===t.dataset.supplied;t.value=a?"":o.display_name;let s=a?e("Your clubs see you as {name}. Everyone else sees your handle, {handle}.",{name:o.display_name,handle:o.name}):e("Others now see you as {name}.",{name:o.display_name||o.name});i(s,{tone:"good"})});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=name-form.js.map
