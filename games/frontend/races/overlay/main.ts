/** The stream overlay. It is set up once, and goes on to each rematch by itself. */

import { fill, reveal } from "@/emperor_site/frontend/dom.js";
import { leaveFor } from "../../common/leave.js";
import { firstSnapshot, pathOf } from "../../common/page.js";
import { LiveRace } from "../../live/race.js";
import { factsOf, textsOf } from "../scene.js";
import { Standings } from "../standings.js";
import { runTimer } from "../timer.js";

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
