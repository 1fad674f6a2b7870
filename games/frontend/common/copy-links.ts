/** Each `data-copy-link` button copies the link that it names. */

import { copy } from "@/emperor_site/frontend/clipboard.js";
import { find, findAll } from "@/emperor_site/frontend/dom.js";
import { notify } from "./notice.js";

for (const button of findAll("[data-copy-link]")) {
  const link = /** @type {HTMLInputElement} */ (find(button.dataset.copyLink ?? ""));
  button.addEventListener("click", async () => {
    notify(await copy(link) ? "Link copied." : "The link is selected. Copy it from there.");
  });
}
