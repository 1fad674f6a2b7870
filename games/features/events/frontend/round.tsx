/**
 * A race that is a round of an event. After its results the page goes back to the event's table,
 * and wherever the reader is by then, it takes them into their next round.
 */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useHasLasted, useListener, useTicking } from "@/games/frontend/common/hooks.ts";
import { useRedirect } from "@/games/frontend/common/router.tsx";
import { play } from "@/games/frontend/common/sound.ts";
import { eventUrl, raceUrl } from "@/games/frontend/common/urls.ts";
import { isOver } from "@/games/frontend/races/scene.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { Scroller } from "@/games/frontend/rematches/points.tsx";
import { screenUrl } from "@/games/frontend/tv/frame.tsx";
import { useEventView, useFollowedEvent } from "./follower.tsx";
import { awaitsAFinal, type EventView, isInRound, ownEntry, ownRound } from "./state.ts";
import { StatusForReader, TimeUntil, useIsHeld } from "./status.tsx";
import { EveningTable } from "./tables.tsx";
import { describeOwnCut } from "./words.ts";

const LONGEST_RESULTS_MS = 10000;

export type Round = ReturnType<typeof useRound>;

/** Calls the reader with a tune, and takes them into the round, as soon as there is one. */
export function useEnterRound(code: string | null) {
  useLayoutEffect(() => void (code && play("round")), [code]);
  useRedirect(code && raceUrl(code));
}

/** Follows the event that `race` is a round of, if there is one. */
function useEventOf(race: Api.Race) {
  // A listed round that is over names its event only to those who are in it.
  const followed = useFollowedEvent()?.event;
  const code = useRef(followed?.races.includes(race.code) ? followed.code : null);
  const view = useEventView(code.current ??= race.event);

  const event = view?.event;
  const otherRound = event && isInRound(event) && !event.races.includes(race.code)
    ? event.race
    : null;
  const hasEnded = isOver(race) && event !== undefined &&
    (!isInRound(event) || otherRound !== null);
  const resultsMs = Math.min(LONGEST_RESULTS_MS, 1000 * (event?.pause ?? Infinity) / 2);
  return {
    view,
    hasEnded,
    resultsMs,
    hasShownResults: useHasLasted(hasEnded, resultsMs),
    // What a lost socket last heard of may be an earlier round than this.
    nextRound: view?.connection === "connected" ? otherRound : null,
  };
}

/** On a race's big screen. Returns the event. */
export function useRoundOnScreen(race: Api.Race) {
  const { view, hasShownResults, nextRound } = useEventOf(race);
  const back = view && hasShownResults && eventUrl(view.event.code);
  const next = nextRound ? raceUrl(nextRound) : back;
  useRedirect(next ? screenUrl(next) : null);
  return view?.event;
}

/** On a race's page. */
export function useRound({ race, sealed }: RaceView) {
  const { view, hasEnded, resultsMs, hasShownResults, nextRound } = useEventOf(race);
  const event = view?.event;

  // Whoever came for old results, or has begun to look into these, stays with them.
  const [stays, setStays] = useState(isOver(race) && !sealed);
  useListener(document, "click", ({ target }) => {
    if (hasEnded && (target as Element).closest("button, input, select")) setStays(true);
  });

  const calledTo = event && nextRound ? ownRound(event) : null;
  useEnterRound(calledTo);
  useRedirect(event && hasShownResults && !stays && !calledTo ? eventUrl(event.code) : null);

  return {
    view,
    resultsMs,
    isLeaving: hasEnded && !stays,
    waits: Boolean(stays && hasEnded && event?.status === "running" && ownEntry(event)),
  };
}

/** In place of the Rematch button. */
export function AfterRound({ race, round }: { race: Api.Race; round: Round }) {
  const { view, resultsMs, isLeaving, waits } = round;
  const code = race.event ?? view?.event.code;
  if (!code) {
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
      <a class="button primary" href={eventUrl(code)} data-in-place>
        {gettext("The event’s table")}
      </a>
      {view?.event.is_final && isInRound(view.event) && !race.is_final && (
        <a class="button" href={raceUrl(view.event.races[0])} data-in-place>
          {gettext("Watch the final")}
        </a>
      )}
      {isLeaving && <LeavingSoon ms={resultsMs} />}
      {view && waits && (
        <p class="queued round-next">
          <span>
            <WhatFollows {...view} />
          </span>
        </p>
      )}
    </>
  );
}

function WhatFollows(view: EventView) {
  const { event, clock } = view;
  const isHeld = useIsHeld(view);
  if (event.is_final) return null;
  if (event.final_is_next) {
    return (
      <>
        <b>{describeOwnCut(event)}</b> <StatusForReader {...view} />
      </>
    );
  }
  if (isHeld) return gettext("This page takes you into the next round after the maintenance.");
  if (event.held) {
    return gettext("This page takes you into the next round when the organiser starts it.");
  }
  return event.next_round_at && gettextJsx("This page takes you into the next round in %(time)s.", {
    time: <TimeUntil time={event.next_round_at} clock={clock} />,
  });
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
export const EveningSoFar = ({ round: { view, waits } }: { round: Round }) =>
  view && waits && (
    <section id="event-points" class="panel sheet">
      <h2>{gettext("The evening so far")}</h2>
      <Scroller label={gettext("Points")}>
        <EveningTable
          rows={view.event.standings}
          you={view.event.you}
          marksGaps
          marksCut={awaitsAFinal(view.event)}
        />
      </Scroller>
    </section>
  );

export const EventLink = ({ code }: { code: string }) => (
  <a class="button next" href={eventUrl(code)} data-in-place>{gettext("The event’s page")}</a>
);

export const EventLinkInHelp = ({ code }: { code: string }) => (
  <p>
    {gettextJsx("<a>The event’s page</a>. Your clock runs on.", {
      a: <a href={`${eventUrl(code)}?stay`} data-in-place />,
    })}
  </p>
);
