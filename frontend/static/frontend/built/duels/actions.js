import"../chunks/IBIEOLYG.js";import"../chunks/Y6FSXXCP.js";
//# sourceMappingURL=actions.js.map
