/** Each `data-copy` button copies the field in its section, and then says what it holds. */

import { copy } from "./clipboard.ts";
import { find, findAll } from "./dom.ts";

for (const button of findAll("[data-copy]")) {
  const section = button.closest("section") ?? document;
  button.addEventListener("click", async () => {
    const copied = await copy((find("[readonly]", section)) as HTMLInputElement);
    find("[role=status]", section).textContent = copied
      ? button.dataset.copy ?? ""
      : "It is selected. Copy it from there.";
  });
}
