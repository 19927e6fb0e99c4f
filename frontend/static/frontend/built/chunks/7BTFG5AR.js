function s({remaining_ms:n,quiet_ends_in_ms:e}){return n===null?null:e!==null&&e<n?{ms:e,isQuiet:!0}:{ms:n,isQuiet:!1}}export{s as a};
//# sourceMappingURL=7BTFG5AR.js.map
