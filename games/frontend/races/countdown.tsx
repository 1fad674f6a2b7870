/** The stage before a race: the runners on the line, and the starting lights. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../common/classes.ts";
import { Emblem } from "../common/emblem.tsx";
import { useTicking } from "../common/hooks.ts";
import { SoundSwitch } from "../common/sound-switch.tsx";
import { secondsToStart } from "../live/clock.ts";
import { Countdown, countdownCaption } from "./clocks.tsx";
import { DealSearch } from "./notes.tsx";
import { isDealing } from "./scene.ts";
import type { RaceView } from "./view.ts";

/** Each comes on when so many seconds are left. */
const LIGHTS = [5, 4, 3, 2, 1];
const MOST_RUNNERS = 8;

function describeStart({ round, is_final }: Api.Race, isSeated: boolean) {
  if (is_final) {
    return isSeated ? gettext("The final. Get ready") : gettext("The final is about to start");
  }
  if (!isSeated) return gettext("The race is about to start");
  return round ? gettext("Round %(number)s. Get ready", { number: round }) : gettext("Get ready");
}

export function CountdownStage({ children, ...view }: RaceView & { children: ComponentChildren }) {
  const { race, me } = view;
  return (
    <div class="stage felt countdown">
      {isDealing(race) ? <DealSearch race={race} /> : (
        <>
          <p class="call">{countdownCaption(race, describeStart(race, Boolean(me.seat)))}</p>
          <Lights {...view} />
          <Countdown {...view} />
          <StartingLine {...view} />
          {children}
        </>
      )}
      <SoundSwitch />
    </div>
  );
}

function Lights({ race, live }: RaceView) {
  const seconds = useTicking(() => secondsToStart(race, live.clock));
  return (
    <div class={classes("lights", seconds <= 0 && "go")}>
      {LIGHTS.map((at) => <span key={at} class={classes(seconds <= at && "lit")} />)}
    </div>
  );
}

/** The lanes name them all, so this is only a picture. */
function StartingLine({ race, you }: RaceView) {
  const own = race.standings.findIndex(({ player }) => player === you);
  const from = Math.max(0, own + 1 - MOST_RUNNERS);
  return (
    <div class="on-the-line">
      {race.standings.slice(from, from + MOST_RUNNERS).map((row) => (
        <span key={row.player} class={classes(row.player === you && "own")}>
          <Emblem of={row} />
        </span>
      ))}
    </div>
  );
}
