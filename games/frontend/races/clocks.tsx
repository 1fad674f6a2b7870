/** The countdown and the race clock, on the server's time. A tick renders only its own component. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../common/classes.ts";
import { clockFace, LAST_SECONDS } from "../common/format.ts";
import { useTicking } from "../common/hooks.ts";
import { isOverdue, secondsLeft, secondsToStart } from "../live/clock.ts";
import { isSolo } from "./scene.ts";
import type { RaceView } from "./view.ts";

export function Countdown({ race, live }: RaceView) {
  const seconds = useTicking(() => Math.max(0, secondsToStart(race, live.clock)));
  const atZero = useTicking(() => isOverdue(race, live.clock)) ? "…" : gettext("Go");
  return (
    <span id="countdown" role="timer">
      {race.starts_at && <span key={seconds}>{seconds || atZero}</span>}
    </span>
  );
}

/** What stands over the countdown, unless that is waiting for others. */
export const countdownCaption = (race: Api.Race, caption: string) =>
  race.waits_for_players && !isSolo(race)
    ? gettext("Waiting for players who are still connecting")
    : caption;

/** The time left, or with no limit the time so far. */
export function RaceClock({ race, live }: RaceView) {
  const seconds = useTicking(() =>
    secondsLeft(race, live.clock) ?? Math.max(0, -secondsToStart(race, live.clock))
  );
  const isUrgent = race.ends_at !== null && seconds <= LAST_SECONDS;
  return (
    <span id="clock" class={classes(isUrgent && "urgent", seconds >= 3600 && "hours")} role="timer">
      {race.starts_at && clockFace(seconds)}
    </span>
  );
}

export function TimeLeft({ race, live }: RaceView) {
  return <span>{clockFace(useTicking(() => secondsLeft(race, live.clock) ?? 0))}</span>;
}
