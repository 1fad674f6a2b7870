/** An event's page. It takes an entrant into each round that seats them. */

import { fill, find, findAll, moveToSlot } from "@/emperor_site/frontend/dom.ts";
import { Talk } from "@/games/frontend/chat/talk.ts";
import { keepAwake } from "@/games/frontend/common/awake.ts";
import "@/games/frontend/common/copy-links.ts";
import { leaveFor } from "@/games/frontend/common/leave.ts";
import { byPlayer, List } from "@/games/frontend/common/list.ts";
import { notify } from "@/games/frontend/common/notice.ts";
import { page, pathOf } from "@/games/frontend/common/page.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import { isAllowed, isWanted, Sound } from "@/games/frontend/races/sound.ts";
import { joinInPlace } from "./joining.ts";
import { Organiser } from "./organiser.ts";
import { PastEvenings } from "./past.ts";
import { isNear } from "./scene.ts";
import { Screen } from "./screen.ts";
import { entrantOf, isInRound } from "./state.ts";
import { drawEvening, drawSeason } from "./tables.ts";
import type { Event } from "./state.ts";

const screen = new Screen(draw);
const { live } = screen;
/** The server sends whoever has a game there, so this round has none for the reader. */
const firstRace = entrantOf(live.fields) ? live.fields.race : null;

const entrants: List<Api.Entrant> = new List(find("#entrants"), byPlayer);
const keptOut: List<Api.Person> = new List(find("#kept-out"), byPlayer);
const waiting: List<Api.Person> = new List(find("#waiting"), byPlayer);
const sound = new Sound();
const talk = new Talk((text) => act("chat", { text }));
const past = new PastEvenings(live.fields.code);
let shown: Partial<Event> = {};
let isSignedIn = page.reader !== null;
/** Whether the browser wants a tap before it sounds, once that matters. */
let isSilenced: boolean | undefined;

document.body.dataset.event = live.fields.code;
for (const form of document.querySelectorAll("form.enter")) {
  joinInPlace(
    form as HTMLFormElement,
    () => act("join"),
    () => live.reconnect(),
  );
}
find("#allow-sound").addEventListener("click", () => sound.play("count"));
addEventListener("click", () => {
  if (!isSilenced) return;
  isSilenced = false;
  draw();
});
// The lesson is not one of the event's pages, and joining again keeps them there for a while.
find("#learn").addEventListener("click", async (click) => {
  if (!entrantOf(live.fields) || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  await act("join");
  location.assign(find("#learn").getAttribute("href") ?? "");
});

if (document.querySelector("#question")) {
  const organiser = new Organiser(live, act);
  entrants.onPress(".remove", (entrant) => organiser.remove(entrant));
  keptOut.onPress("button", ({ player }) => act("let-in", { player }));
  waiting.onPress(".let-in", ({ player }) => act("let-in", { player }));
  waiting.onPress(".remove", (person) => organiser.remove(person));
  talk.list.onPress("button", (remark) => organiser.keepOut(remark));
}
for (const button of findAll("[data-action]")) {
  button.addEventListener("click", () => act(button.dataset.action ?? ""));
}

/** The socket brings the outcome. */
async function act(action: string, body: object = {}): Promise<boolean> {
  const { refusal } = await request("POST", `events/${live.fields.code}/${action}/`, body);
  if (refusal) notify(refusal.message);
  return !refusal;
}

function draw() {
  const event = live.fields;
  // They may have signed up, or been renamed, since the page was made.
  page.reader = event.you;
  isSignedIn ||= event.you !== null;
  const own = entrantOf(event);
  if (own?.playing && event.race && event.race !== firstRace) {
    return void leaveFor(pathOf(event.race), () => sound.play("round"));
  }
  entrants.show(event.entrants, describe);
  keptOut.show(event.kept_out, offerToLetIn);
  waiting.show(event.waiting, offerToLetIn);
  const place = { owner: event.owner, isRunning: isInRound(event) };
  talk.show(event.chat, place, (remark) => `Keep out ${nameOf(remark)}`);
  if (event.standings !== shown.standings) drawEvening(find("#standings table"), event.standings);
  if (event.season !== shown.season) drawSeason(find("#season table"), event.season);
  past.show(event);
  find("#watch").setAttribute("href", pathOf(event.race ?? ""));
  const silenced = Boolean(isSilenced) && isWanted();
  const { just_ended, over } = screen.show({ signed_in: isSignedIn, silenced });
  moveToSlot(find("#champion"));
  if (just_ended && shown.status === "running") scrollTo(0, 0);
  const awaitsARound = Boolean(own) && !over && isNear(event, live.clock.now);
  keepAwake(awaitsARound);
  if (awaitsARound && isSilenced === undefined && isWanted()) checkSound();
  shown = event;
}

async function checkSound() {
  isSilenced = false;
  isSilenced = !await isAllowed();
  draw();
}

function offerToLetIn(entry: HTMLElement, person: Api.Person) {
  fill(entry, { name: person.name, mark: person.mark ?? "" });
  find("button", entry).setAttribute("aria-label", `Let in ${nameOf(person)}`);
  entry.querySelector(".remove")?.setAttribute("aria-label", `Remove ${nameOf(person)}`);
}

function describe(entry: HTMLElement, entrant: Api.Entrant) {
  const { player, name, mark = "", there, playing } = entrant;
  const matters = isNear(live.fields, live.clock.now);
  const roles = [player === page.reader && "you", player === live.fields.owner && "organiser"];
  entry.classList.toggle("you", player === page.reader);
  entry.classList.toggle("ready", matters && there);
  fill(entry, {
    name,
    mark,
    roles: roles.filter(Boolean).join(", "),
    readiness: playing ? "In the round" : !matters ? "" : there ? "Here" : "Not here",
  });
  find(".remove", entry).setAttribute("aria-label", `Remove ${nameOf(entrant)}`);
}

draw();
