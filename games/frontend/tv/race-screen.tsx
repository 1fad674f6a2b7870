/** The big screen. It is opened once, and goes from lobby to podium, and on to each rematch. */

import { fill, find, reveal } from "@/emperor_site/frontend/dom.ts";
import { keepAwake } from "../common/awake.ts";
import { outcome } from "../common/format.ts";
import { leaveFor } from "../common/leave.ts";
import { byPlayer, List } from "../common/list.ts";
import { firstSnapshot, pathOf } from "../common/page.ts";
import { gamesOf } from "../common/players.ts";
import { LiveRace } from "../live/race.ts";
import { Cues } from "../races/cues.ts";
import { Highlights } from "../races/highlights.ts";
import { Podium, STEPS } from "../races/results/podium.ts";
import { describePlayer } from "../races/rows.ts";
import { factsOf, sceneOf, textsOf } from "../races/scene.ts";
import { Standings } from "../races/standings.ts";
import { runTimer } from "../races/timer.ts";
import { LiveBoards } from "../races/watch/live-boards.ts";
import { Ticker } from "../races/watch/ticker.ts";
import { Series } from "../rematches/series.ts";
import { fieldOf, inTurn, TURN_MS } from "./turns.ts";

const LANES = { room: 10, staying: 5 };
/** A shared board has a lane of its own. */
const PARTNERS = { room: 9, staying: 0 };
const OTHER_PLACES = { room: 3, staying: 0 };
/** However soon the rematch is made, the room gets to see the podium. */
const PODIUM_MS = 8000;
/** More boards than are shown are followed, for the ticker, and to be ready for a new leader. */
const FOLLOWED = 8;

const live = new LiveRace(firstSnapshot, { change: draw, refusal: console.error }, {
  asSpectator: true,
});

const main = find("main");
const series = new Series(live, draw);
const names: List<Api.Standing> = new List(find("#names"), byPlayer);
const rest: List<Api.Standing> = new List(find("#rest"), byPlayer);
const standings = new Standings();
const boards = new LiveBoards(main, live);
const ticker = new Ticker(main);
const podium = new Podium();
const cues = new Cues(live);
const highlights = new Highlights(live, (highlight) => cues.feel(highlight));
let turn = 0;
let podiumHasBeenSeen = false;

function draw() {
  const { race } = live;
  const scene = sceneOf(live);
  if (scene === "results" && document.body.dataset.scene !== scene) holdPodium();
  document.body.dataset.scene = scene;
  const rows = race.standings;
  main.dataset.watch = race.watch;
  main.dataset.field = fieldOf(rows.length);

  highlights.follow();
  names.show(scene === "lobby" ? rows : [], (entry, row) => {
    describePlayer(entry, row, live);
    entry.classList.toggle("ready", row.ready);
    fill(entry, { readiness: row.ready ? "Ready" : "Not ready" });
  });
  drawRace(scene === "watching");
  if (scene === "results") drawResults();
  series.refresh();
  // A stream's viewers are strangers, unless the host has listed the race.
  const invites = race.listed || !main.classList.contains("transparent");
  reveal(main, { ...factsOf(live), ...series.facts, invites });
  fill(main, { ...textsOf(live), ...series.texts, address: race.url.replace(/^\w+:\/\//, "") });

  // With the server out of reach, the next page would be an error that nobody is there to reload.
  const mayGoOn = live.connection === "connected" && (podiumHasBeenSeen || scene !== "results");
  if (race.rematch && mayGoOn) leaveFor(`${pathOf(race.rematch)}tv/${location.search}`);
}

function drawRace(running: boolean) {
  const { race } = live;
  standings.show(
    live,
    inTurn(race.standings, race.together ? PARTNERS : LANES, turn),
  );
  ticker.show(highlights.latest, race);
  const games = running && live.seesBoards ? gamesOf(race) : [];
  const isOver = ({ status }: Api.Standing) => Number(status !== "playing");
  const inPlayFirst = [...games].sort((a, b) => isOver(a) - isOver(b));
  boards.show(inPlayFirst, { most: main.dataset.field === "small" ? 2 : 1 });
  live.look(inPlayFirst.slice(0, FOLLOWED).map(byPlayer).sort());
}

function drawResults() {
  podium.show(live);
  const others = gamesOf(live.race).slice(STEPS);
  rest.show(inTurn(others, OTHER_PLACES, turn), (entry, row) => {
    describePlayer(entry, row, live);
    fill(entry, { outcome: outcome(row) });
  });
}

function holdPodium() {
  setTimeout(() => {
    podiumHasBeenSeen = true;
    draw();
  }, PODIUM_MS);
}

draw();
setInterval(() => {
  turn += 1;
  draw();
}, TURN_MS);
runTimer(live, (toStart, left) => {
  cues.tick(toStart);
  if (highlights.tick(left)) draw();
});
keepAwake(true);
