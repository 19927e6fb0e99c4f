import"../chunks/62LFFVZP.js";import"../chunks/C23FDOVJ.js";
//# sourceMappingURL=actions.js.map
