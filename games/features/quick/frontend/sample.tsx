/** The front page's sample of a race, played over and over. */

import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { find } from "@/emperor_site/frontend/dom.ts";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { TICK_MS, useInterval } from "@/games/frontend/common/hooks.ts";
import { Lane } from "@/games/frontend/races/lane.tsx";
import { boardsAlong } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";
import { scoreOf } from "@/games/frontend/table/board.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import { reducedMotion } from "@/games/frontend/table/cards.ts";

const COLOURS = ["blue", "orange", "pink"];
const SPEED = 4;
/** It opens with the race well under way. */
const OPENS_AT_MS = 70_000;
const LAST_LOOK_MS = 3000;

const figure = find("#sample");

function Sample() {
  const [race, setRace] = useState<RaceSteps & { target: number } | null>(null);
  useEffect(() => {
    fetch(figure.dataset.source!).then((response) => response.json())
      .then(setRace, () => figure.hidden = true);
  }, []);
  const games = useMemo(
    () =>
      Object.values(race?.games ?? {}).map((steps) => ({
        steps,
        boards: boardsAlong(race!.board, steps),
      })),
    [race],
  );
  const end = Math.min(...games.map(({ steps }) => steps[steps.length - 1].ms));

  const [ms, setMs] = useState(OPENS_AT_MS);
  const [isPaused, setPaused] = useState(reducedMotion.matches);
  useInterval(() => {
    if (!document.hidden) setMs((ms + SPEED * TICK_MS) % (end + SPEED * LAST_LOOK_MS));
  }, race && !isPaused ? TICK_MS : null);

  const shown = games.map(({ steps, boards }) =>
    boards[steps.findLastIndex((step) => step.ms <= Math.min(ms, end)) + 1]
  );
  return (
    <>
      <ol class="standings" aria-hidden="true">
        {COLOURS.map((colour, index) => {
          const bot = {
            name: gettext("Bot %(number)s", { number: index + 1 }),
            colour,
            emblem: "bot",
          };
          const score = race ? scoreOf(shown[index]) : 0;
          return (
            <li key={colour} data-colour={colour}>
              <span class="who">{bot.name}</span>
              <Lane of={bot} best={score} score={score} target={race?.target ?? 1} />
            </li>
          );
        })}
      </ol>
      {race ? <CardTable class="board" inert board={shown[0]} /> : <div class="board" />}
      <figcaption>
        {gettext("Three bots, at four times the speed")}{" "}
        <button
          class={isPaused ? "icon paused" : "icon"}
          aria-label={isPaused ? pgettext("playback", "Play") : pgettext("playback", "Pause")}
          onClick={() => setPaused(!isPaused)}
        />
      </figcaption>
    </>
  );
}

render(<Sample />, figure);
