<<<<<<< HEAD
<<<<<<< HEAD
import{a as p}from"../chunks/GB4VWPLA.js";import{a as i,e}from"../chunks/XHZ34GX4.js";import"../chunks/HKSCHIUM.js";import{a as t,g as r,i as m,l as o}from"../chunks/3WNZZUK4.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
=======
<<<<<<< HEAD
import{a as p}from"../chunks/5EN55ASU.js";import{a as i,e}from"../chunks/GI5JNYZI.js";import"../chunks/R34ZGO7Q.js";import{a as t,g as r,i as m,l as o}from"../chunks/2EH4D5BV.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
=======
import{a as p}from"../chunks/HQKNGUEC.js";import{a as i,e}from"../chunks/YFPNKER6.js";import"../chunks/TPOG7QL5.js";import{a as t,g as r,i as m,l as o}from"../chunks/J5FSOXQP.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as p}from"../chunks/GWDC5UIB.js";import{a as i,e}from"../chunks/SFO5RVG7.js";import"../chunks/IEVMEWWY.js";import{a as t,g as r,i as m,l as o}from"../chunks/45SWKNZ5.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=solution-page.js.map
