import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-console": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // The browsers are those of `browserslist` in package.json, which all have ES2023.
  {
    ...compat.configs["flat/recommended"],
    files: ["frontend/**/*.js"],
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
