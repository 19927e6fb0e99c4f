<<<<<<< HEAD
import{a as p}from"../chunks/IKVRD6UW.js";import{a as i,e}from"../chunks/QV5P7DFB.js";import"../chunks/Z5NOXFEW.js";import{a as t,g as r,i as m,l as o}from"../chunks/Y6FSXXCP.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
=======
import{a as p}from"../chunks/S5J7PQWU.js";import{a as i,e}from"../chunks/O2AWKAYI.js";import"../chunks/P7PFFLKK.js";import{a as t,g as r,i as m,l as o}from"../chunks/GAI6EYV6.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
>>>>>>> bcb3f02 (Show times in the reader's zone, and deadlines as time left)
//# sourceMappingURL=solution-page.js.map
