<<<<<<< HEAD
import{b as m}from"../chunks/DI3NUQSP.js";import{b as o,i as r}from"../chunks/C23FDOVJ.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
=======
import{b as m}from"../chunks/RUC6U2VR.js";import{b as o,i as r}from"../chunks/BUOTCRSE.js";for(let t of o("[data-chart]"))new m(t,r(t.dataset.chart??""));
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=auto-draw.js.map
