/** Each `data-copy` button copies the field in its section, and then says what it holds. */

import { copy } from "./clipboard.js";
import { find, findAll } from "./dom.js";

for (const button of findAll("[data-copy]")) {
  const section = button.closest("section") ?? document;
  button.addEventListener("click", async () => {
    const copied = await copy(/** @type {HTMLInputElement} */ (find("[readonly]", section)));
    find("[role=status]", section).textContent = copied
      ? button.dataset.copy ?? ""
      : "It is selected. Copy it from there.";
  });
}
