/** Keeps the front page's lists fresh, for as long as someone is looking. */

const EVERY_MS = 5000;

async function refresh() {
  if (document.hidden) return;
  // While the server cannot be reached, the lists stay as they are.
  const html = await fetch(location.pathname, { signal: AbortSignal.timeout(EVERY_MS) })
    .then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".lists");
  const lists = document.querySelector(".lists");
  if (!fresh || !lists || fresh.isEqualNode(lists)) return;
  const focused = lists.querySelector("a:focus")?.getAttribute("href");
  lists.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
