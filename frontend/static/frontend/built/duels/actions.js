import"../chunks/KNI5IY7S.js";import"../chunks/7O33OCI2.js";
//# sourceMappingURL=actions.js.map
