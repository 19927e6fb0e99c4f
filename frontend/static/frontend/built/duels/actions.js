import"../chunks/4RKWYEFH.js";import"../chunks/JHYPLG6N.js";
//# sourceMappingURL=actions.js.map
