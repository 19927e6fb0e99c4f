<<<<<<< HEAD
import{F as o,a as t}from"../chunks/C23FDOVJ.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
=======
import{E as o,a as t}from"../chunks/BUOTCRSE.js";var i=t("#busy");await o(i.dataset.seconds);t(".button",i).click();
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=busy-page.js.map
