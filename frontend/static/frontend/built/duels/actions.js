import"../chunks/XKRL7JXQ.js";import"../chunks/3WNZZUK4.js";
//# sourceMappingURL=actions.js.map
