/** The front page's sample of a race, played over and over. */

import { find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { boardsAlong } from "@/games/frontend/races/replay/steps.ts";
import { scoreOf } from "@/games/frontend/table/board.ts";
import { reducedMotion } from "@/games/frontend/table/cards.ts";
import { Table } from "@/games/frontend/table/table.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";

const SPEED = 4;
const TICK_MS = 100;
/** It opens with the race well under way. */
const OPENS_AT_MS = 70_000;
const LAST_LOOK_MS = 3000;

const figure = find("#sample");
const button = find("button", figure);
const lanes = findAll(".lane", figure);
const table = new Table(find(".board", figure));

function play({ board, games, target }: RaceSteps & { target: number }) {
  const racers = Object.values(games).map((steps) => ({
    steps,
    boards: boardsAlong(board, steps),
  }));
  const end = Math.min(...racers.map(({ steps }) => steps[steps.length - 1].ms));
  let [ms, isPaused] = [OPENS_AT_MS, reducedMotion.matches];

  const draw = () => {
    const now = racers.map(({ steps, boards }) =>
      boards[steps.findLastIndex((step) => step.ms <= Math.min(ms, end)) + 1]
    );
    table.show(now[0]);
    now.map(scoreOf).forEach((score, index) => {
      for (const name of ["--best", "--now"]) {
        lanes[index].style.setProperty(name, String(score / target));
      }
      write(find(".score", lanes[index]), String(score));
    });
    write(button, isPaused ? "Play" : "Pause");
  };
  button.addEventListener("click", () => {
    isPaused = !isPaused;
    draw();
  });
  setInterval(() => {
    if (isPaused || document.hidden) return;
    ms = (ms + SPEED * TICK_MS) % (end + SPEED * LAST_LOOK_MS);
    draw();
  }, TICK_MS);
  draw();
}

fetch(figure.dataset.source ?? "").then((response) => response.json())
  .then(play, () => figure.hidden = true);
