/** The REST API, signed in by the session cookie. */

import { abortAfter } from "@/emperor_site/frontend/patience.js";

const PATIENCE_MS = 15000;
const TRIES_WHILE_BUSY = 30;
const SILENCE = {
  refusal: { code: "unavailable", message: "The server did not answer. Try again." },
};

/** Read for each request, because signing in on another tab replaces it. */
function csrfToken() {
  const name = document.getElementById("csrf-cookie")?.getAttribute("value");
  return new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1] ?? "";
}

/** @type {Map<string, Promise<object>>} The writes that await their answers, by what they ask. */
const underWay = new Map();
/** The last write, if it got no answer. It may have been done, so a new try takes its key. */
let unanswered = { asked: "", key: "" };

/**
 * A write is done once, however often it is asked for before it has been answered.
 * @template Answer
 * @param {string} method
 * @param {string} route Under /api/v1/.
 * @param {object} [body]
 * @returns {Promise<{answer?: Answer, refusal?: Api.Refusal}>} One or the other.
 */
export function request(method, route, body) {
  if (method === "GET") return send(method, route);
  const asked = JSON.stringify([method, route, body]);
  const earlier = underWay.get(asked);
  if (earlier) return earlier;
  const key = asked === unanswered.asked ? unanswered.key : `${Math.random()}${Math.random()}`;
  unanswered = { asked, key };
  const reply = send(method, route, body, key).then((reply) => {
    underWay.delete(asked);
    if (reply !== SILENCE && unanswered.key === key) unanswered = { asked: "", key: "" };
    return reply;
  });
  underWay.set(asked, reply);
  return reply;
}

/** @typedef {(method: string, route: string, body?: object, key?: string) => Promise<object>} Send */

/** @type {Send} A busy server has done nothing, and says when to ask again. */
async function send(...request) {
  for (let tries = 1;; tries++) {
    /** @type {{refusal?: Api.Refusal}} */
    const reply = await sendOnce(...request);
    const { busy, retry_after = 1 } = reply.refusal ?? {};
    if (!busy || tries === TRIES_WHILE_BUSY) return reply;
    await new Promise((resume) => setTimeout(resume, 1000 * retry_after));
  }
}

/** @type {Send} */
async function sendOnce(method, route, body, key = "") {
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "Idempotency-Key": key,
      },
      body: JSON.stringify(body),
      signal: abortAfter(PATIENCE_MS),
    });
    return { [response.ok ? "answer" : "refusal"]: await response.json() };
  } catch {
    return SILENCE;
  }
}
