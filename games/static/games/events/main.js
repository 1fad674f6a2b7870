/** An event's page. It takes an entrant into each round that seats them. */

import { fill, find, findAll, moveToSlot } from "../../site/dom.js";
import { Talk } from "../chat/talk.js";
import { keepAwake } from "../common/awake.js";
import "../common/copy-links.js";
import { byPlayer, List } from "../common/list.js";
import { notify } from "../common/notice.js";
import { page, pathOf } from "../common/page.js";
import { nameOf } from "../common/players.js";
import { request } from "../live/api.js";
import { Organiser } from "./organiser.js";
import { PastEvenings } from "./past.js";
import { isNear } from "./scene.js";
import { drawEvening, drawSeason, Screen } from "./screen.js";
import { entrantOf, isInRound } from "./state.js";

const screen = new Screen(draw);
const { live } = screen;
/** The server sends whoever has a game there, so this round has none for the reader. */
const firstRace = entrantOf(live.fields, page.reader) ? live.fields.race : null;

/** @type {List<Api.Entrant>} */
const entrants = new List(find("#entrants"), byPlayer);
/** @type {List<Api.Person>} */
const keptOut = new List(find("#kept-out"), byPlayer);
const talk = new Talk((text) => act("chat", { text }));
const past = new PastEvenings(live.fields.code);
/** @type {Partial<import("./state.js").Event>} */
let shown = {};

if (document.querySelector("#question")) {
  const organiser = new Organiser(live, act);
  entrants.onPress(".remove", (entrant) => organiser.remove(entrant));
  keptOut.onPress("button", ({ player }) => act("let-in", { player }));
  talk.list.onPress("button", (remark) => organiser.keepOut(remark));
}
for (const button of findAll("[data-action]")) {
  button.addEventListener("click", () => act(button.dataset.action ?? ""));
}

/** @type {(action: string, body?: object) => Promise<boolean>} The socket brings the outcome. */
async function act(action, body = {}) {
  const { refusal } = await request("POST", `events/${live.fields.code}/${action}/`, body);
  if (refusal) notify(refusal.message);
  return !refusal;
}

function draw() {
  const event = live.fields;
  const own = entrantOf(event, page.reader);
  if (own?.playing && event.race && event.race !== firstRace) {
    return location.replace(pathOf(event.race));
  }
  entrants.show(event.entrants, describe);
  keptOut.show(event.kept_out, (entry, person) => {
    fill(entry, { name: person.name, mark: person.mark ?? "" });
    find("button", entry).setAttribute("aria-label", `Let in ${nameOf(person)}`);
  });
  const place = { owner: event.owner, isRunning: isInRound(event) };
  talk.show(event.chat, place, (remark) => `Keep out ${nameOf(remark)}`);
  if (event.standings !== shown.standings) drawEvening(find("#standings table"), event.standings);
  if (event.season !== shown.season) drawSeason(find("#season table"), event.season);
  past.show(event);
  find("#watch").setAttribute("href", pathOf(event.race ?? ""));
  const { just_ended, over } = screen.show();
  moveToSlot(find("#champion"));
  if (just_ended && shown.status === "running") scrollTo(0, 0);
  keepAwake(Boolean(own) && !over && isNear(event, live.clock.now));
  shown = event;
}

/** @type {(entry: HTMLElement, entrant: Api.Entrant) => void} */
function describe(entry, entrant) {
  const { player, name, mark = "", there, playing } = entrant;
  const matters = isNear(live.fields, live.clock.now);
  const roles = [player === page.reader && "you", player === live.fields.owner && "organiser"];
  entry.classList.toggle("you", player === page.reader);
  entry.classList.toggle("ready", matters && there);
  fill(entry, {
    name,
    mark,
    roles: roles.filter(Boolean).join(", "),
    readiness: playing ? "Playing" : !matters ? "" : there ? "Here" : "Not here",
  });
  find(".remove", entry).setAttribute("aria-label", `Remove ${nameOf(entrant)}`);
}

draw();
