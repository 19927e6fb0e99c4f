<<<<<<< HEAD
import"../chunks/62LFFVZP.js";import"../chunks/C23FDOVJ.js";
=======
import"../chunks/C7MSY3A7.js";import"../chunks/BUOTCRSE.js";
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=actions.js.map
