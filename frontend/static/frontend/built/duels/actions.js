<<<<<<< HEAD
import"../chunks/XKRL7JXQ.js";import"../chunks/3WNZZUK4.js";
=======
<<<<<<< HEAD
import"../chunks/PDGCPAXE.js";import"../chunks/2EH4D5BV.js";
=======
import"../chunks/Q5IIFH5D.js";import"../chunks/J5FSOXQP.js";
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
//# sourceMappingURL=actions.js.map
