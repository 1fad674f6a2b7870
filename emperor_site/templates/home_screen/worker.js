/**
 * A service worker. It keeps one page, and shows it in place of any that cannot be reached.
 * It also answers a tap on the notification of a round.
 */

// In "{{ request.LANGUAGE_CODE }}". When this line changes, the browser fetches the page again.
const OFFLINE = "/offline/";

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LifeEvent */
/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} FetchEvent */

addEventListener("install", (event) => {
  const kept = caches.open("offline").then((cache) => cache.add(OFFLINE));
  /** @type {LifeEvent} */ (event).waitUntil(kept);
  skipWaiting();
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});

/** `paths` are those by which the tab that sent the notification may be known. */
async function bringUp({ path, paths }) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => paths.includes(new URL(url).pathname));
  await (tab ? tab.focus() : clients.openWindow(path));
}

addEventListener("fetch", (event) => {
  const fetching = /** @type {FetchEvent} */ (event);
  const { request } = fetching;
  // A form is left to the browser if it may get through, so that its cookies and origin are kept.
  if (request.mode !== "navigate" || (request.method !== "GET" && navigator.onLine)) return;
  fetching.respondWith(
    fetch(request).catch(async () => await caches.match(OFFLINE) ?? Response.error()),
  );
});
