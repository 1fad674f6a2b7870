/** On every page of a member: the newest notice that they have not seen, as soon as it comes. */

import { fill, find } from "../../site/dom.js";
import { nameOf } from "../common/players.js";
import { request } from "../live/api.js";
import { Feed } from "../live/feed.js";
import { SIGNED_OUT } from "../live/link.js";

const toast = /** @type {HTMLFormElement} */ (find("#toast"));
/** @type {Feed<{news: Api.Notice[], call: {name: string, round: number, path: string} | null}>} */
const inbox = new Feed("me/inbox/", { news: [], call: null }, draw, SIGNED_OUT);
/** @type {Set<number>} */
const seen = new Set();
let dismiss = () => {};
let declined = "";

/** @param {Api.Notice} notice */
function see({ id }) {
  if (seen.has(id)) return;
  seen.add(id);
  request("POST", "me/inbox/seen/", { ids: [id] });
}

function draw() {
  const { news, call } = inbox.fields;
  news.filter(({ path }) => path.split("?")[0] === location.pathname).forEach(see);
  // An event's own page takes its players into the round by itself.
  const isCalled = call && ![location.pathname, declined].includes(call.path) &&
    !location.pathname.startsWith("/e/");
  const notice = news.find(({ id }) =>
    !seen.has(id) && !document.querySelector(`[data-notice="${id}"]`)
  );
  toast.hidden = !(isCalled || notice) || inbox.connection === "gone";
  toast.classList.toggle("call", Boolean(isCalled));
  if (isCalled) {
    show(call.name, `has begun round ${call.round}, and you are in it`, "Play", call.path, false);
    dismiss = () => declined = call.path;
  } else if (notice) {
    show(nameOf(notice), notice.says, notice.action, notice.path, notice.kind === "invitation");
    dismiss = () => see(notice);
  }
}

/**
 * An invitation `joins`, which takes a seat with one tap. The others lead to a page.
 * @type {(name: string, says: string, action: string, path: string, joins: boolean) => void}
 */
function show(name, says, action, path, joins) {
  fill(toast, { name, says, action });
  find("button", toast).hidden = !joins;
  toast.action = path;
  Object.assign(find("a", toast), { hidden: joins, href: path });
}

find(".dismiss", toast).addEventListener("click", () => {
  dismiss();
  draw();
});
