import"../chunks/KLMQDOK4.js";import"../chunks/KHZOI63J.js";
//# sourceMappingURL=actions.js.map
