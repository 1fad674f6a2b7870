/** On every page of a member or an entrant: the call to their round, or else the newest notice. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import { Feed } from "@/games/frontend/live/feed.ts";
import { SIGNED_OUT } from "@/games/frontend/live/link.ts";
import { play } from "@/games/frontend/races/sound.ts";

export type Call = { event: string; name: string; round: number; path: string };

const NEW_COOKIE_MS = 2000;

const toast = (find("#toast")) as HTMLFormElement;
const inbox: Feed<{ news: Api.Notice[]; call: Call | null }> = new Feed(
  "me/inbox/",
  { news: [], call: null },
  draw,
  SIGNED_OUT,
);
const seen: Set<number> = new Set();
let dismiss = () => {};
let declined = "";
let sounded = "";
let wasConnected = false;

function see({ id }: Api.Notice) {
  if (seen.has(id)) return;
  seen.add(id);
  request("POST", "me/inbox/seen/", { ids: [id] });
}

/** Signing up or in on another tab ends this tab's session, and gives the browser a new one. */
function followSession() {
  if (inbox.connection === "gone" && wasConnected) {
    wasConnected = false;
    setTimeout(() => inbox.reconnect(), NEW_COOKIE_MS);
  }
  wasConnected ||= inbox.connection === "connected";
}

function draw() {
  followSession();
  const { news, call } = inbox.fields;
  news.filter(({ path }) => path.split("?")[0] === location.pathname).forEach(see);
  // The event's own pages take its players into the round by themselves.
  const isCalled = call && ![location.pathname, declined].includes(call.path) &&
    call.event !== document.body.dataset.event;
  const notice = news.find(({ id }) =>
    !seen.has(id) && !document.querySelector(`[data-notice="${id}"]`)
  );
  toast.hidden = !(isCalled || notice) || inbox.connection === "gone";
  toast.classList.toggle("call", Boolean(isCalled));
  if (isCalled) {
    show(call.name, `has begun round ${call.round}, and you are in it`, "Play", call.path, false);
    dismiss = () => declined = call.path;
    if (sounded !== call.path) play("round");
    sounded = call.path;
  } else if (notice) {
    show(nameOf(notice), notice.says, notice.action, notice.path, notice.kind === "invitation");
    dismiss = () => see(notice);
  }
}

/** An invitation `joins`, which takes a seat with one tap. The others lead to a page. */
function show(name: string, says: string, action: string, path: string, joins: boolean) {
  fill(toast, { name, says, action });
  find("button", toast).hidden = !joins;
  toast.action = path;
  Object.assign(find("a", toast), { hidden: joins, href: path });
}

find(".dismiss", toast).addEventListener("click", () => {
  dismiss();
  draw();
});
