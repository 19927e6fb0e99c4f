<<<<<<< HEAD
<<<<<<< HEAD
import{a as m}from"../chunks/F636KCCL.js";import{a as p}from"../chunks/QIOPNDU5.js";import"../chunks/HKSCHIUM.js";import"../chunks/76DJIQPP.js";import{a as t}from"../chunks/3WNZZUK4.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
=======
<<<<<<< HEAD
import{a as m}from"../chunks/M7Y2MWJ3.js";import{a as p}from"../chunks/QKZP56DS.js";import"../chunks/R34ZGO7Q.js";import"../chunks/GEO5RDPO.js";import{a as t}from"../chunks/2EH4D5BV.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
=======
import{a as m}from"../chunks/G7BTVRNZ.js";import{a as p}from"../chunks/K3OL2ZQF.js";import"../chunks/TPOG7QL5.js";import"../chunks/VA4K6PFC.js";import{a as t}from"../chunks/J5FSOXQP.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as m}from"../chunks/KTDL3JEB.js";import{a as p}from"../chunks/2UTZTOKB.js";import"../chunks/IEVMEWWY.js";import"../chunks/Y72K7E2N.js";import{a as t}from"../chunks/45SWKNZ5.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=game-page.js.map
