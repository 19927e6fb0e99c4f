import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const TRANSLATING = "CallExpression[callee.name=/^(_|ngettext|pgettext)$/]";
/** A word with a capital that names no key, header or error, or a sentence's end. */
const WORDS = String.raw`/(^|\s)(?!Arrow|Enter$|Escape$|Home$|End$|Key[A-Z]|Abort|Retry-|Swagger|When$|Text$|Action$)[A-Z][a-z]|[a-z]{2} [a-z]+[.?!]$/`;

export default [
  { ignores: ["frontend/static/frontend/js/catalogs/", "frontend/static/frontend/built/"] },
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
  {
    files: ["frontend/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: ":function > Identifier.params[name=_]", message: "This would hide the function that translates." },
        {
          selector: `${TRANSLATING} > .arguments:first-child:not(Literal)`,
          message: "Only a plain string can be put in the catalogs.",
        },
        ...[
          `Literal[value=${WORDS}]:not(${TRANSLATING} > *, NewExpression[callee.name=Error] > *, .key)`,
          `TemplateLiteral:not(NewExpression[callee.name=Error] > *) > TemplateElement[value.raw=${WORDS}]`,
        ].map((selector) => ({ selector, message: "Words for players go through site/language.js." })),
      ],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["scripts/*.js"], languageOptions: { globals: globals.node }, rules: { "no-console": "off" } },
];
