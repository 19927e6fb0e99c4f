<<<<<<< HEAD
<<<<<<< HEAD
import"../chunks/XKRL7JXQ.js";import"../chunks/3WNZZUK4.js";
=======
<<<<<<< HEAD
import"../chunks/PDGCPAXE.js";import"../chunks/2EH4D5BV.js";
=======
import"../chunks/Q5IIFH5D.js";import"../chunks/J5FSOXQP.js";
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import"../chunks/UYO7SS4K.js";import"../chunks/45SWKNZ5.js";
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=actions.js.map
