/** On every page of a member: the newest notice that they have not seen, as soon as it comes. */

import { fill, find, findAll } from "../../site/dom.js";
import { nameOf } from "../common/players.js";
import { request } from "../live/api.js";
import { Feed } from "../live/feed.js";
import { SIGNED_OUT } from "../live/link.js";

const toast = /** @type {HTMLFormElement} */ (find("#toast"));
/** @type {Feed<{news: Api.Notice[]}>} */
const inbox = new Feed("me/inbox/", { news: [] }, draw, SIGNED_OUT);
/** @type {Set<number>} */
const seen = new Set();
/** @type {Api.Notice | undefined} */
let shown;

/** @param {Api.Notice} notice */
function see({ id }) {
  if (seen.has(id)) return;
  seen.add(id);
  request("POST", "me/inbox/seen/", { ids: [id] });
}

function draw() {
  const { news } = inbox.fields;
  news.filter(({ path }) => path.split("?")[0] === location.pathname).forEach(see);
  shown = news.find(({ id }) => !seen.has(id) && !document.querySelector(`[data-notice="${id}"]`));
  toast.hidden = !shown || inbox.connection === "gone";
  if (!shown) return;
  fill(toast, { name: nameOf(shown), says: shown.says, action: shown.action });
  // An invitation takes a seat with one tap. The others lead to a page.
  const [joins, link] = [shown.kind === "invitation", find("a", toast)];
  find("button", toast).hidden = !joins;
  toast.action = shown.path;
  Object.assign(link, { hidden: joins, href: shown.path });
}

find(".dismiss", toast).addEventListener("click", () => {
  if (shown) see(shown);
  draw();
});

const inSight = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    inSight.unobserve(target);
    import("./ask.js").then(({ offerFriends }) =>
      offerFriends(/** @type {HTMLElement} */ (target))
    );
  }
}, { rootMargin: "100%" });
findAll(".ask").forEach((form) => inSight.observe(form));
