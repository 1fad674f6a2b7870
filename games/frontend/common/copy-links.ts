/** Each `data-copy-link` button copies the link that it names. */

import { copy } from "@/emperor_site/frontend/clipboard.ts";
import { find, findAll } from "@/emperor_site/frontend/dom.ts";
import { notify } from "./notice.ts";

for (const button of findAll("[data-copy-link]")) {
  const link = (find(button.dataset.copyLink ?? "")) as HTMLInputElement;
  button.addEventListener("click", async () => {
    notify(await copy(link) ? "Link copied." : "The link is selected. Copy it from there.");
  });
}
