/** Each `data-copy` button copies the field in its section, and then shows that attribute's text. */

import { copy } from "./clipboard.ts";
import { find, findAll } from "./dom.ts";
import { gettext } from "./i18n.ts";

for (const button of findAll("[data-copy]")) {
  const section = button.closest("section") ?? document;
  button.addEventListener("click", async () => {
    const field = find<HTMLInputElement>("[readonly]", section);
    field.hidden = false;
    const copied = await copy(field);
    find("[role=status]", section).textContent = copied
      ? button.dataset.copy ?? ""
      : gettext("It is selected. Copy it from there.");
  });
}
