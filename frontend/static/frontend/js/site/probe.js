/** Asks whether the server can be reached. */

const PATIENCE_MS = 5000;

/** A proxy answers 5xx for a server that is down. Any other answer will do, even one that hides the route. */
export function serverAnswers() {
  return fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}
