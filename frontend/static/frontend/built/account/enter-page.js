<<<<<<< HEAD
<<<<<<< HEAD
import{a as t}from"../chunks/3WNZZUK4.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter :is(input:invalid, button)").focus())}i();addEventListener("hashchange",i);
=======
<<<<<<< HEAD
import{a as t}from"../chunks/2EH4D5BV.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter :is(input:invalid, button)").focus())}i();addEventListener("hashchange",i);
=======
import{a as t}from"../chunks/J5FSOXQP.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter :is(input:invalid, button)").focus())}i();addEventListener("hashchange",i);
>>>>>>> 2e46074 (Show a returning player their day, and give them something to earn)
>>>>>>> ffb9380 (Show a returning player their day, and give them something to earn)
=======
import{a as t}from"../chunks/45SWKNZ5.js";function i(){let o=location.hash.slice(1);o.length<12||(history.replaceState(null,"",location.pathname+location.search),t("#enter [name=code]").value=o,t("#enter :is(input:invalid, button)").focus())}i();addEventListener("hashchange",i);
>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back)
//# sourceMappingURL=enter-page.js.map
