import"../chunks/2P4LZQH5.js";import"../chunks/ZIDDHFKJ.js";
//# sourceMappingURL=actions.js.map
