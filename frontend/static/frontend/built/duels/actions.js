import"../chunks/OOX4A5YK.js";import"../chunks/2TGRP2E4.js";
//# sourceMappingURL=actions.js.map
