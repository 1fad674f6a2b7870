/** Keeps the front page's lists and figures fresh, for as long as someone is looking. */

import { abortAfter } from "@/emperor_site/frontend/timeout.ts";

const EVERY_MS = 5000;
const SLOW_MS = 3000;
const REST_MS = 60000;

async function refresh() {
  // A whole hall may be on this page at once, only to type a code.
  if (document.hidden || document.activeElement?.matches("input")) return;
  // While the server cannot be reached, the lists stay as they are.
  const html = await fetch(location.pathname, { signal: abortAfter(EVERY_MS) })
    .then((response) => response.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of document.querySelectorAll("[data-kept-fresh]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && markupOf(fresh) !== markupOf(part)) replace(part, fresh);
  }
}

/** Without its forms' tokens, which differ in every answer. */
const markupOf = (part: Element) =>
  part.outerHTML.replace(/<input [^>]*name="csrfmiddlewaretoken"[^>]*>/g, "");

function replace(part: Element, fresh: Element) {
  const focused = part.querySelector("a:focus")?.getAttribute("href");
  part.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

/** A server that is slow to answer has a crowd at its door, and is left to that. */
async function keepFresh() {
  const began = performance.now();
  await refresh();
  setTimeout(keepFresh, performance.now() - began > SLOW_MS ? REST_MS : EVERY_MS);
}

setTimeout(keepFresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
