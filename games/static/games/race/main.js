/** The race page: one live race, drawn again whenever it changes. */

import { LiveRace } from "../live/race.js";
import { OwnTable } from "../play/own-table.js";
import { Boards } from "./boards.js";
import { Controls } from "./controls.js";
import { fill, find, reveal } from "./dom.js";
import { notify } from "./notice.js";
import { Roster } from "./roster.js";
import { factsOf, sceneOf, textsOf } from "./scene.js";
import { runTimer } from "./timer.js";

const snapshot = JSON.parse(find("#snapshot").textContent ?? "");
const live = new LiveRace(snapshot, { change: draw, refusal: notify });

const page = find("main");
const seats = new Roster(find("#seats"));
const standings = new Roster(find("#standings"));
const places = new Roster(find("#places"));
const boards = new Boards(find("#boards"));
const controls = new Controls(live);
const table = new OwnTable(live);

function draw() {
  const scene = sceneOf(live);
  document.body.dataset.scene = scene;
  reveal(page, factsOf(live));
  fill(page, textsOf(live));

  const inUse = scene === "lobby" ? seats : scene === "results" ? places : standings;
  for (const roster of [seats, standings, places]) {
    roster.show(live, roster === inUse ? live.race.standings : []);
  }
  boards.show(live);
  controls.show();
  table.show(scene === "playing");
}

draw();
runTimer(live);
