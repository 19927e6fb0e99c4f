import"../chunks/PDGCPAXE.js";import"../chunks/2EH4D5BV.js";
//# sourceMappingURL=actions.js.map
