/** The link that the host sends round. */

import { find } from "../race/dom.js";
import { notify } from "../race/notice.js";

export async function copyInvitation() {
  const field = /** @type {HTMLInputElement} */ (find("#invitation"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API over plain HTTP, which is how a home network is served.
    if (!document.execCommand("copy")) return notify("The link is selected. Copy it from there.");
  }
  notify("Link copied.");
}
