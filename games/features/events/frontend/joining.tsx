/** Joining with no page load, which would lose the tap that lets the page sound and stay awake. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { notify } from "@/games/frontend/common/notice.ts";

/**
 * @param join For someone who has a name.
 * @param onNamed The browser may now have a new guest's cookie.
 */
export function joinInPlace(form: HTMLFormElement, join: () => unknown, onNamed: () => void) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const nameField = form.querySelector("label");
    if (!nameField) return void join();

    const sent = fetch(form.action, { method: "POST", body: new FormData(form) });
    const answer = await sent.catch(() => null);
    if (!answer) return notify("The server did not answer. Try again.");
    if (!answer.ok) return form.submit();
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const refusal = page.querySelector("main > .message.fault");
    if (refusal) return notify(refusal.textContent ?? "");
    nameField.remove();
    find(".site-user").replaceWith(page.querySelector(".site-user") ?? "");
    onNamed();
  });
}
