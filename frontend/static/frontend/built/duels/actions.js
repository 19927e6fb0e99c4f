import"../chunks/OCWXLD4Z.js";import"../chunks/2F26QQY6.js";
//# sourceMappingURL=actions.js.map
