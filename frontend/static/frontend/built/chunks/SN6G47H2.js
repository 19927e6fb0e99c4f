<<<<<<<< HEAD:frontend/static/frontend/built/chunks/SN6G47H2.js
import{l as t,n}from"./3WNZZUK4.js";function l({goal:r,columns:o}){return{turn_card:t("Uncover a face-down card"),empty_column:o.some(({up:m})=>!m.length)?t("Gain one more empty column"):t("Empty a column"),complete_run:t("Complete a run"),win:t("Clear the table")}[r]}function u(r,o){return n("{count} move (par {par}).","{count} moves (par {par}).",r,{par:o})}function s({date:r,first_try:o,moves:m},{par:e},p){let i=(o?"🟩":"🟦").repeat(e)+"🟨".repeat((m??e)-e),a=o?t("Solved at the first try."):t("Solved after a miss.");return[`${t("Daily puzzle")} ${r}`,i,`${a} ${u(m??e,e)}`,p].join(`
`)}export{l as a,u as b,s as c};
//# sourceMappingURL=SN6G47H2.js.map
========
import{l as t,n}from"./45SWKNZ5.js";function l({goal:r,columns:o}){return{turn_card:t("Uncover a face-down card"),empty_column:o.some(({up:m})=>!m.length)?t("Gain one more empty column"):t("Empty a column"),complete_run:t("Complete a run"),win:t("Clear the table")}[r]}function u(r,o){return n("{count} move (par {par}).","{count} moves (par {par}).",r,{par:o})}function s({date:r,first_try:o,moves:m},{par:e},p){let i=(o?"🟩":"🟦").repeat(e)+"🟨".repeat((m??e)-e),a=o?t("Solved at the first try."):t("Solved after a miss.");return[`${t("Daily puzzle")} ${r}`,i,`${a} ${u(m??e,e)}`,p].join(`
`)}export{l as a,u as b,s as c};
//# sourceMappingURL=W5S7KERH.js.map
>>>>>>>> 403cf7f (Keep a puzzle streak or rush through a reload and Back):frontend/static/frontend/built/chunks/W5S7KERH.js
