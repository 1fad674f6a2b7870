/** The stream overlay. It is set up once, and goes on to each rematch by itself. */

import { fill, reveal } from "@/emperor_site/frontend/dom.ts";
import { leaveFor } from "../../common/leave.ts";
import { firstSnapshot, pathOf } from "../../common/page.ts";
import { LiveRace } from "../../live/race.ts";
import { factsOf, textsOf } from "../scene.ts";
import { Standings } from "../standings.ts";
import { runTimer } from "../timer.ts";

const live = new LiveRace(firstSnapshot, { change: draw, refusal: console.error }, {
  asSpectator: true,
});
const standings = new Standings();

function draw() {
  standings.show(live);
  reveal(document, factsOf(live));
  fill(document, textsOf(live));
  if (live.race.rematch) leaveFor(`${pathOf(live.race.rematch)}overlay/`);
}

draw();
runTimer(live);
