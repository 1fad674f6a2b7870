/** The race page: one live race, drawn again whenever it changes. */

import { fill, find, findAll, moveToSlot, reveal } from "@/emperor_site/frontend/dom.ts";
import { Chat } from "../chat/chat.ts";
import { keepAwake } from "../common/awake.ts";
import "../common/copy-links.ts";
import { List } from "../common/list.ts";
import { notify } from "../common/notice.ts";
import { firstSnapshot, page } from "../common/page.ts";
import { recall, remember } from "../common/storage.ts";
import { watchFriendsForms } from "@/games/features/invitations/frontend/ask.ts";
import { Tips } from "@/games/features/learning/frontend/tips.ts";
import { LiveRace } from "../live/race.ts";
import { Welcome } from "@/games/features/reviews/frontend/practice.ts";
import { Gathering } from "@/games/features/quick/frontend/gathering.ts";
import { Series } from "../rematches/series.ts";
import { followStragglers } from "../idle/stragglers.ts";
import { Cues } from "./cues.ts";
import { Highlights } from "./highlights.ts";
import { Lobby } from "./lobby/lobby.ts";
import { followNews } from "./news.ts";
import { OwnTable } from "./play/own-table.ts";
import { Results } from "./results/results.ts";
import { factsOf, sceneOf, textsOf } from "./scene.ts";
import { Standings } from "./standings.ts";
import { runTimer } from "./timer.ts";
import { Gallery } from "./watch/gallery.ts";

const live = new LiveRace(firstSnapshot, { change: draw, refusal: notify });

const main = find("main");
const series = new Series(live, draw);
const standings = new Standings();
const table = new OwnTable(live);
const chat = new Chat(live);
const cues = new Cues(live);
const tellNews = followNews(live);
const highlights = new Highlights(live, (highlight) => cues.feel(highlight));
const askStraggler = followStragglers(live, () => cues.sound.play("minute"));
const lobby = onceNeeded(() => live.race.quick ? new Gathering(live) : new Lobby(live));
const tips = onceNeeded(() => new Tips());
const welcome = onceNeeded(() => new Welcome(live.race.head_start ?? 0));
const gallery = onceNeeded(() => new Gallery(live));
const results = onceNeeded(() => new Results(live));
let lastAnswers = "";
let commitmentIsNoted = false;

for (const button of findAll("[data-action]")) {
  const { action = "", body = "{}" } = button.dataset;
  button.addEventListener("click", () => live.act(action, JSON.parse(body)));
}

// A solo game started from this page has this race's rules.
find("#solo").addEventListener("submit", () => {
  const race: Record<string, unknown> = live.race;
  for (const field of (findAll("#solo [name]")) as HTMLInputElement[]) {
    if (field.name in race) field.value = String(race[field.name] ?? "");
  }
});

function draw() {
  const scene = sceneOf(live);
  // First the lists, whose new entries may ask about the race too.
  lobby(scene === "lobby")?.show(scene === "lobby");
  standings.show(live);
  highlights.follow();
  gallery(scene === "watching")?.show(scene === "watching", highlights.latest);
  results(scene === "results")?.show(scene === "results");
  noteCommitment(live.race);
  chat.show();
  answer({ ...factsOf(live), ...series.facts }, { ...textsOf(live), ...series.texts });
  if (scene !== document.body.dataset.scene) setScene(scene);
  table.show(scene === "playing");
  const isPractice = live.race.head_start !== null;
  welcome(isPractice && scene === "playing")?.follow(table.inPlay);
  const wantsTips = page.newcomer && !isPractice && scene === "playing" &&
    recall("tips") !== "false";
  tips(wantsTips)?.follow(wantsTips ? table.inPlay : null);
  series.refresh();
  tellNews();
}

/** For a part that many readers never get to. */
function onceNeeded<Part>(make: () => Part): (needed: boolean) => Part | undefined {
  let part: Part | undefined;
  return (needed) => needed ? part ??= make() : part;
}

/** @param race A commitment proves something only if it was shown before the seed. */
function noteCommitment({ code, commitment, status }: Api.Race) {
  if (commitmentIsNoted || status === "lobby" || status === "finished" || !commitment) return;
  commitmentIsNoted = true;
  if (!recall(code, "sessionStorage")) remember(code, commitment, "sessionStorage");
}

/** Most moves change no answer, and then the page is not searched for questions. */
function answer(facts: Record<string, boolean>, texts: Record<string, string>) {
  const answers = JSON.stringify([facts, texts, List.made]);
  if (answers === lastAnswers) return;
  lastAnswers = answers;
  reveal(main, facts);
  fill(main, texts);
}

function setScene(scene: string) {
  if (document.body.dataset.scene) {
    for (const message of findAll("main > .message")) message.remove();
    scrollTo(0, 0);
  }
  document.body.dataset.scene = scene;
  keepAwake(["countdown", "playing", "watching"].includes(scene));
  chat.moveToScene();
  moveToSlot(series.element);
  if (scene === "playing") chat.yieldKeys();
  // Without it, a reload would lead on to a rematch.
  if (scene === "results") history.replaceState(null, "", "?results");
}

draw();
watchFriendsForms();
runTimer(live, (toStart, left) => {
  cues.tick(toStart);
  askStraggler();
  if (highlights.tick(left)) draw();
});
