<<<<<<< HEAD
import{a as p}from"../chunks/Q2SLTBZC.js";import"../chunks/Z5NOXFEW.js";import{a as m}from"../chunks/SEWUFNJW.js";import"../chunks/BVI2AJ72.js";import{a as t}from"../chunks/Y6FSXXCP.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
=======
import{a as m}from"../chunks/XSWXIQJV.js";import{a as p}from"../chunks/JNAIQSGE.js";import"../chunks/P7PFFLKK.js";import"../chunks/CIPHWL73.js";import{a as t}from"../chunks/GAI6EYV6.js";var d=t("#outcome"),e=new m(d),n=!1;p(o=>{let i="voided"in o&&o.voided===!0,r=o.status!=="playing"&&o.status!=="waiting"&&!i;r&&!n&&e.refresh(),n=r,d.hidden=i,t("#unplaced").hidden=!i});
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=game-page.js.map
