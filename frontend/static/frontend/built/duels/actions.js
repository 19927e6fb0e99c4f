import"../chunks/26QD6BJE.js";import"../chunks/3EHQ7HNR.js";
//# sourceMappingURL=actions.js.map
