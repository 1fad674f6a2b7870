/** Sharing a result of the daily deal. */

import { copy } from "../clipboard.js";
import { find, findAll } from "../race/dom.js";

for (const deal of findAll(".deal:has([data-copy])")) {
  find("[data-copy]", deal).addEventListener("click", async () => {
    const copied = await copy(/** @type {HTMLTextAreaElement} */ (find("textarea", deal)));
    find("[role=status]", deal).textContent = copied
      ? "Copied. It gives away no card."
      : "The result is selected. Copy it from there.";
  });
}
