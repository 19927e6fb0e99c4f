/** Holds the styles to the browsers of `browserslist` in package.json. */

/** Each is missing only where it has no use: touch on a Mac, a cursor on an iPhone. */
const NOT_NEEDED = ["css-touch-action", "css3-cursors-grab", "css-resize", "text-size-adjust"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: NOT_NEEDED }],
    // The plugin does not know of this one. tokens.css has what to write in its place.
    "function-disallowed-list": ["light-dark"],
  },
};
