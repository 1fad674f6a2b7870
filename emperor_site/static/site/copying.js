/** Each `data-copy` button copies the field in its section, and then says what it holds. */

import { copy } from "./clipboard.js";
import { find, findAll } from "./dom.js";

for (const section of findAll("section:has([data-copy])")) {
  const button = find("[data-copy]", section);
  button.addEventListener("click", async () => {
    const copied = await copy(/** @type {HTMLInputElement} */ (find("[readonly]", section)));
    find("[role=status]", section).textContent = copied
      ? button.dataset.copy ?? ""
      : "It is selected. Copy it from there.";
  });
}
