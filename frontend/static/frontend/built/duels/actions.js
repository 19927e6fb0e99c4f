import"../chunks/FR3B4DEW.js";import"../chunks/Z3BC2NZ4.js";
//# sourceMappingURL=actions.js.map
