"use strict";(()=>{{let t=document.documentElement,a=JSON.parse(t.dataset.account??"{}"),c=!t.dataset.account||"adoptsPreferences"in t.dataset;for(let e of["theme","deck","print","hand","motion","rivals"])try{let o=a[e]??(c&&localStorage.getItem(`spiderette.${e}`));o&&(t.dataset[e]=o)}catch{}}})();
//# sourceMappingURL=appearance.js.map
