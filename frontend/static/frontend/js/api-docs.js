/** The browsable API reference. */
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

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: reference,
  url: schema,
  deepLinking: true,
  validatorUrl: null,
  requestInterceptor: asThisBrowser,
});
