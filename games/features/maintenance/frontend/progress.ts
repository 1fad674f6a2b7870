/** Keeps the admin's count of running races up to date, and leaves the form as it is. */

import { find } from "@/emperor_site/frontend/dom.ts";

const EVERY_MS = 3000;
const shown = find("#progress");

async function refresh() {
  const html = await (await fetch(location.pathname)).text();
  const fresh = find("#progress", new DOMParser().parseFromString(html, "text/html"));
  if (fresh.dataset.on !== shown.dataset.on) location.replace(location.pathname);
  else if (fresh.innerHTML !== shown.innerHTML) shown.replaceChildren(...fresh.childNodes);
}

/** A failure is no news: the server is expected to go away for a while. */
const refreshLater = () => setTimeout(() => refresh().catch(() => {}).then(refreshLater), EVERY_MS);
refreshLater();
