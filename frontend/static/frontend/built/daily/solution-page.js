<<<<<<< HEAD
import{a as p}from"../chunks/MQLAU3JQ.js";import{a as i,e}from"../chunks/LP2IAMYA.js";import"../chunks/43P4UWOG.js";import{a as t,g as r,i as m,l as o}from"../chunks/C23FDOVJ.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
=======
import{a as p}from"../chunks/GH5QXUGW.js";import{a as i,e}from"../chunks/P5544NFC.js";import"../chunks/3CELVHPV.js";import{a as t,g as r,i as m,l as o}from"../chunks/BUOTCRSE.js";var{position:n,salt:a,line:f}=m("proof");new e(t("#line"),i(n,f));var c=p({position:n,salt:a}).hash===t("#commitment").textContent;t("#check").classList.add(c?"good":"bad");r(t("#check"),c?o("✓ The cards match the fingerprint."):o("✗ The cards do not match the fingerprint."));
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=solution-page.js.map
