/** Starts the browsable API reference. */
import { find } from "./dom.js";

const reference = find("#reference");
const { schema, csrf } = reference.dataset;

/** @param {{headers: Record<string, string | undefined>}} request */
function asThisBrowser(request) {
  // With the header, "Try it out" acts as whoever is logged in, unless a token has been entered.
  if (!request.headers.Authorization)
    request.headers["X-CSRFToken"] = document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? csrf;
  return request;
}

/** Makes a plugin that takes the link out of each operation's button, where screen readers cannot reach it. @param {any} system */
function plainPaths({ React }) {
  return {
    components: { DeepLink: (/** @type {{text: unknown}} */ { text }) => React.createElement("span", null, text) },
  };
}

const swaggerUi = Reflect.get(window, "SwaggerUIBundle");
swaggerUi({
  domNode: reference,
  url: schema,
  deepLinking: true,
  plugins: [plainPaths],
  validatorUrl: null,
  requestInterceptor: asThisBrowser,
});
