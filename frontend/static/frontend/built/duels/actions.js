import"../chunks/OBSKSRZ4.js";import"../chunks/GAI6EYV6.js";
//# sourceMappingURL=actions.js.map
