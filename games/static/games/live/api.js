/** The REST API, signed in by the session cookie. */

/** @typedef {{code: string, message: string, fields?: Record<string, string[]>}} Refused */

const PATIENCE_MS = 15000;

/** Read for each request, because signing in on another tab replaces it. */
const csrfToken = () => /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";

/**
 * @template Answer
 * @param {string} method
 * @param {string} route Under /api/v1/.
 * @param {object} [body]
 * @returns {Promise<{answer?: Answer, refusal?: Refused}>} One or the other.
 */
export async function request(method, route, body) {
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return { [response.ok ? "answer" : "refusal"]: await response.json() };
  } catch {
    return { refusal: { code: "unavailable", message: "The server did not answer. Try again." } };
  }
}
