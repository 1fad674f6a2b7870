/** When nobody who is playing moves: the question to them, and a note for the others. */

import { useLayoutEffect } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { clockFace } from "../common/format.ts";
import { useTicking } from "../common/hooks.ts";
import { nameOf } from "../common/players.ts";
import { play } from "../common/sound.ts";
import { secondsUntil } from "../live/clock.ts";
import type { RaceView } from "../races/view.ts";

const WARNING_SECONDS = 20;

/** The seconds until the idle limit stops the players, or null if that is not soon. */
function useSecondsToStop({ race, live }: RaceView) {
  // A move shows first in its own player's row, and puts off the stop for all.
  const stopsAt = race.standings.flatMap((row) => row.stops_at ?? []).sort().at(-1);
  return useTicking(() => {
    if (!stopsAt || !race.ends_at || stopsAt >= race.ends_at) return null;
    const seconds = secondsUntil(stopsAt, live.clock);
    return seconds <= WARNING_SECONDS ? seconds : null;
  });
}

export function StillPlayingPrompt(view: RaceView) {
  const seconds = useSecondsToStop(view);
  const isAsked = seconds !== null && Boolean(view.me.seat?.stops_at);
  useLayoutEffect(() => void (isAsked && play("minute")), [isAsked]);
  return isAsked && (
    <div id="straggler" class="prompt">
      <p role="alert">
        <b>{gettext("Still playing?")}</b>
        {SENTENCE_GAP}
        <span aria-hidden="true">
          {gettextJsx("Without a move, you stop in <b>%(time)s</b>.", { time: clockFace(seconds) })}
        </span>
      </p>
      <button class="primary" onClick={() => view.live.act("play-on")}>
        {gettext("I'm still playing")}
      </button>
    </div>
  );
}

/** For those who wait. Null, unless the stop is soon. */
export function useStragglerNote(view: RaceView) {
  const seconds = useSecondsToStop(view);
  if (seconds === null) return null;
  const [first, ...others] = view.race.standings.filter(({ stops_at }) => stops_at);
  const time = clockFace(seconds);
  return others.length
    ? gettext("Nobody is moving. Without a move, all stop in %(time)s.", { time })
    : gettext("%(name)s is the last one playing, and stops in %(time)s without a move.", {
      name: nameOf(first),
      time,
    });
}

export function WaitingForStragglers(view: RaceView) {
  const note = useStragglerNote(view);
  return note && <p id="waiting-for" class="help">{note}</p>;
}
