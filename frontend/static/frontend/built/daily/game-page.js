<<<<<<< HEAD
import{a as m}from"../chunks/ZOTMBJK2.js";import{a as p}from"../chunks/OKPPNEGJ.js";import"../chunks/43P4UWOG.js";import"../chunks/DI3NUQSP.js";import{a as t}from"../chunks/C23FDOVJ.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
=======
import{a as p}from"../chunks/2GUV7AKJ.js";import"../chunks/3CELVHPV.js";import{a as m}from"../chunks/WEUMPUKR.js";import"../chunks/RUC6U2VR.js";import{a as t}from"../chunks/BUOTCRSE.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=game-page.js.map
