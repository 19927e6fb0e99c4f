<<<<<<< HEAD
import{a as t}from"../chunks/C23FDOVJ.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter :is(input:invalid, button)").focus())}i();addEventListener("hashchange",i);
=======
import{a as t}from"../chunks/BUOTCRSE.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter button").focus())}i();addEventListener("hashchange",i);
>>>>>>> 59b57ec (Add rated puzzles, with a daily, a streak, a rush and lessons)
//# sourceMappingURL=enter-page.js.map
