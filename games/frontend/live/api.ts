/** The REST API, signed in by the session cookie. */

import { gettext, language } from "@/emperor_site/frontend/i18n.ts";
import { abortAfter, pause } from "@/emperor_site/frontend/timeout.ts";

export const TIMEOUT_MS = 15000;
const TRIES_WHILE_BUSY = 30;
export const NO_ANSWER = gettext("The server did not answer. Try again.");
const NO_REPLY = { refusal: { code: "unavailable", message: NO_ANSWER } };

/** Read for each request, because signing in on another tab replaces it. */
export function csrfToken() {
  const name = document.getElementById("csrf-cookie")?.getAttribute("value");
  return new RegExp(`(?:^|; )${name}=([^;]*)`).exec(document.cookie)?.[1] ?? "";
}

/** The writes that await their answers, by what they ask. */
const underWay: Map<string, Promise<object>> = new Map();
/** The last write, if it got no answer. It may have been done, so a new try takes its key. */
let unanswered = { asked: "", key: "" };

/**
 * A write is done once, however often it is asked for before it has been answered.
 * @param route Under /api/v1/.
 * @returns One or the other.
 */
export function request<Answer>(
  method: string,
  route: string,
  body?: object,
): Promise<{ answer?: Answer; refusal?: Api.Refusal }> {
  if (method === "GET") return send(method, route);
  const asked = JSON.stringify([method, route, body]);
  const earlier = underWay.get(asked);
  if (earlier) return earlier;
  const key = asked === unanswered.asked ? unanswered.key : `${Math.random()}${Math.random()}`;
  unanswered = { asked, key };
  const reply = send(method, route, body, key).then((reply) => {
    underWay.delete(asked);
    if (reply !== NO_REPLY && unanswered.key === key) unanswered = { asked: "", key: "" };
    return reply;
  });
  underWay.set(asked, reply);
  return reply;
}

/** A busy server has done nothing, and says when to ask again. */
async function send(...request: Parameters<typeof sendOnce>) {
  for (let tries = 1;; tries++) {
    const reply: { refusal?: Api.Refusal } = await sendOnce(...request);
    const { busy, retry_after = 1 } = reply.refusal ?? {};
    if (!busy || tries === TRIES_WHILE_BUSY) return reply;
    await pause(1000 * retry_after);
  }
}

async function sendOnce(method: string, route: string, body?: object, key = ""): Promise<object> {
  try {
    const response = await fetch(`/api/v1/${route}`, {
      method,
      headers: {
        "Accept-Language": language,
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "Idempotency-Key": key,
      },
      body: JSON.stringify(body),
      signal: abortAfter(TIMEOUT_MS),
    });
    return { [response.ok ? "answer" : "refusal"]: await response.json() };
  } catch {
    return NO_REPLY;
  }
}
