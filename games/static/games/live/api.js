/** The REST API, signed in by the session cookie. */

/** Read for each request, because signing in on another tab replaces it. */
const csrfToken = () => /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";

/**
 * @param {string} route Under /api/v1/.
 * @param {object} body
 * @returns {Promise<{code: string, message: string} | null>} The refusal, if there was one.
 */
export async function post(route, body = {}) {
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: JSON.stringify(body),
    });
    return response.ok ? null : await response.json();
  } catch {
    return { code: "unavailable", message: "The server did not answer. Try again." };
  }
}
