/** Asks whether the server can be reached. */

const PATIENCE_MS = 5000;

/** Tells whether the server is up. A proxy answers 5xx when it is down, so any other status counts, even a 404. */
export function isServerUp() {
  return fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status < 500,
    () => false,
  );
}
