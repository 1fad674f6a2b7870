/**
 * A race that is a round of an event. After its results the page goes back to the event's table,
 * and wherever the reader is by then, it takes them into their next round.
 */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import {
  useBodyData,
  useHasLasted,
  useListener,
  useTicking,
} from "@/games/frontend/common/hooks.ts";
import { useLeaveFor } from "@/games/frontend/common/router.tsx";
import { isLostOnLeaving, isWanted, play } from "@/games/frontend/common/sound.ts";
import { eventUrl, raceUrl } from "@/games/frontend/common/urls.ts";
import { useWakeLock } from "@/games/frontend/common/wake-lock.ts";
import { useFeed } from "@/games/frontend/live/feed.ts";
import { isOver } from "@/games/frontend/races/scene.ts";
import { Scroller } from "@/games/frontend/rematches/points.tsx";
import { screenUrl } from "@/games/frontend/tv/parts.tsx";
import { eventRoute, isInRound, type LiveEvent, ownEntry } from "./state.ts";
import { TimeUntil } from "./status.tsx";
import { EveningTable } from "./tables.tsx";

const LONGEST_RESULTS_MS = 10000;

export type Round = ReturnType<typeof useRound>;

/** Follows the event that `race` is a round of, if there is one. */
function useEventOf(race: Api.Race | undefined, asSpectator: boolean) {
  const route = race?.event ? eventRoute(race.event, asSpectator) : null;
  const { fields: event, connection, clock } = useFeed<LiveEvent>(route);
  const hasEnded = Boolean(event?.race && (event.race !== race?.code || !isInRound(event)));
  const resultsMs = Math.min(LONGEST_RESULTS_MS, 1000 * (event?.pause ?? 0) / 2);
  return {
    event,
    clock,
    hasEnded,
    resultsMs,
    hasShownResults: useHasLasted(hasEnded, resultsMs),
    // With the server out of reach, the next page would be an error.
    mayLeave: hasEnded && connection === "connected",
  };
}

/** On a race's big screen. Returns the event. */
export function useRoundOnScreen(race?: Api.Race) {
  const { event, hasShownResults, mayLeave } = useEventOf(race, true);
  const next = event?.race && isInRound(event)
    ? raceUrl(event.race)
    : event && hasShownResults && eventUrl(event.code);
  useLeaveFor(mayLeave && next ? screenUrl(next) : null);
  return event;
}

/** On a race's page. */
export function useRound(race: Api.Race) {
  const { event, clock, hasEnded, resultsMs, hasShownResults, mayLeave } = useEventOf(race, false);
  useBodyData("event", race.event);

  // Whoever came for old results, or has begun to look into these, stays with them.
  const [choseToStay, setChoseToStay] = useState(isOver(race));
  useListener(document, "click", ({ target }) => {
    if (hasEnded && (target as Element).closest("button, input, select")) setChoseToStay(true);
  });

  const entry = event && ownEntry(event);
  const nextRoundAt = hasEnded && entry && event.status === "running" ? event.next_round_at : null;
  useWakeLock(nextRoundAt !== null);
  // The event's page would have had no gesture, and so could not call them to the next round.
  const stays = choseToStay || nextRoundAt !== null && isLostOnLeaving && isWanted();

  const nextRound = mayLeave && entry?.playing && event?.race;
  useLeaveFor(nextRound ? raceUrl(nextRound) : null, () => play("round"));
  const goesBack = mayLeave && hasShownResults && !stays && !nextRound;
  useLeaveFor(goesBack && event ? eventUrl(event.code) : null);

  return {
    event,
    clock,
    resultsMs,
    isLeaving: hasEnded && !stays,
    waitsUntil: stays ? nextRoundAt : null,
  };
}

/** In place of the Rematch button. */
export function AfterRound({ race, round }: { race: Api.Race; round: Round }) {
  const { clock, resultsMs, isLeaving, waitsUntil } = round;
  if (!race.event) {
    return (
      <p class="help">
        {gettext(
          "This was a round of an event. To play in the next, ask one of its players for the link.",
        )}
      </p>
    );
  }
  return (
    <>
      <a class="button primary" href={eventUrl(race.event)}>{gettext("The event’s table")}</a>
      {isLeaving && <LeavingSoon ms={resultsMs} />}
      {waitsUntil && (
        <p class="queued round-next">
          <span>
            {gettextJsx("This page takes you into the next round in %(time)s.", {
              time: <TimeUntil time={waitsUntil} clock={clock} />,
            })}
          </span>
        </p>
      )}
    </>
  );
}

/** Its button needs no handler, since `useRound` takes any press as the wish to stay. */
function LeavingSoon({ ms }: { ms: number }) {
  const [leavesAt] = useState(performance.now() + ms);
  const seconds = useTicking(() => Math.max(0, Math.ceil((leavesAt - performance.now()) / 1000)));
  return (
    <p class="queued round-next">
      <span>{gettext("On to the event’s table in %(seconds)s s.", { seconds })}</span>
      <button class="small">{gettext("Stay here")}</button>
    </p>
  );
}

/** For someone who waits at the results for their next round. */
export const EveningSoFar = ({ round: { event, waitsUntil } }: { round: Round }) =>
  event && waitsUntil && (
    <section id="event-points" class="panel sheet">
      <h2>{gettext("The evening so far")}</h2>
      <Scroller label={gettext("Points")}>
        <EveningTable rows={event.standings} you={event.you} />
      </Scroller>
    </section>
  );

export const EventLink = ({ code }: { code: string }) => (
  <a class="button next" href={eventUrl(code)}>{gettext("The event’s page")}</a>
);

export const EventLinkInHelp = ({ code }: { code: string }) => (
  <p>
    {gettextJsx("<a>The event’s page</a>. Your clock runs on.", {
      a: <a href={`${eventUrl(code)}?stay`} />,
    })}
  </p>
);
