/** An event's big screen, between its rounds. It goes to each round's own, which comes back. */

import { fill, find, write } from "@/emperor_site/frontend/dom.ts";
import { keepAwake } from "@/games/frontend/common/awake.ts";
import { leaveFor } from "@/games/frontend/common/leave.ts";
import { byPlayer, List } from "@/games/frontend/common/list.ts";
import { pathOf } from "@/games/frontend/common/page.ts";
import { fieldOf, inTurn, TURN_MS } from "@/games/frontend/tv/turns.ts";
import { textsOf } from "./scene.ts";
import { Screen } from "./screen.ts";
import { isInRound } from "./state.ts";
import { drawEvening, drawSeason } from "./tables.ts";

const ROWS = { room: 10, staying: 5 };
const TURNS_OF_A_TABLE = 3;

const screen = new Screen(draw, "?as=spectator");
const names: List<Api.Entrant> = new List(find("#names"), byPlayer);
let turn = 0;

function draw() {
  const { fields: event, connection } = screen.live;
  if (isInRound(event) && connection === "connected") {
    return void leaveFor(`${pathOf(event.race ?? "")}tv/${location.search}`);
  }
  find("main").dataset.field = fieldOf(event.entrants.length);
  names.show(event.entrants, (entry, { name, mark = "", there }) => {
    entry.classList.toggle("ready", there);
    fill(entry, { name, mark });
  });
  // After an evening, its table takes turns with the season's.
  const showsSeason = event.status !== "running" && event.evenings.length > 1 &&
    Math.floor(turn / TURNS_OF_A_TABLE) % 2;
  const table = find("#points table");
  if (showsSeason) drawSeason(table, inTurn(event.season, ROWS, turn));
  else drawEvening(table, inTurn(event.standings, ROWS, turn));
  write(find("#points-title"), showsSeason ? "The season" : textsOf(screen.live)["table-title"]);
  screen.show();
}

draw();
setInterval(() => {
  turn += 1;
  draw();
}, TURN_MS);
keepAwake(true);
