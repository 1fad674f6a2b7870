/** Starting, holding and ending a round. Each press names its round, so a late one is refused. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { namesOrCount } from "@/games/frontend/common/format.ts";
import { includesPlayer } from "@/games/frontend/common/players.ts";
import { useEventAction } from "../actions.ts";
import { finalistsOf, isInRound, type LiveEvent } from "../state.ts";

interface Props {
  event: LiveEvent;
  /** It takes no press just now. */
  isSettling?: boolean;
}

export const nextRound = ({ status, round }: LiveEvent) => status === "running" ? round + 1 : 1;

/** Unlike `disabled`, this leaves the button its focus. */
const pressing = (isSettling: boolean | undefined, onClick: () => void) =>
  isSettling ? { "aria-disabled": true } : { onClick };

/** It needs whole lists, to say who would miss the final. */
export function StartButton({ event, isSettling, isPrimary }: Props & { isPrimary?: boolean }) {
  const act = useEventAction(event.code);
  const [isAsking, setAsking] = useState(false);
  const { status, counts: { entrants, there, waiting }, final_is_next } = event;
  const number = nextRound(event);
  const start = () => act("start", { round: number });
  const isEveryoneBack = status === "running" && !final_is_next && entrants > 0 &&
    there === entrants && !waiting;
  return (
    <>
      <button
        id="start"
        class={isPrimary ? "primary" : undefined}
        {...pressing(isSettling, () => isEveryoneBack ? start() : setAsking(true))}
      >
        {status !== "running"
          ? gettext("Start now")
          : final_is_next
          ? gettext("Start the final")
          : gettext("Start round %(number)s now", { number })}
      </button>
      {isAsking && (
        <Question
          id="question"
          title={gettext("Start now?")}
          no={gettext("Wait")}
          answers={<button class="primary" onClick={start}>{gettext("Start")}</button>}
          onClose={() => setAsking(false)}
        >
          <p>{final_is_next ? describeFinal(event) : describeStart(event)}</p>
        </Question>
      )}
    </>
  );
}

function describeStart({ counts, status, repeat, starts_at }: LiveEvent) {
  return sentences(
    counts.there
      ? ngettext(
        "Here now: %(here)s of %(count)s player. Others can play from the next round on.",
        "Here now: %(here)s of %(count)s players. Others can play from the next round on.",
        counts.entrants,
        { here: counts.there },
      )
      : gettext("Nobody is here yet, so it would start with whoever comes first."),
    counts.waiting > 0 && ngettext(
      "%(count)s person still waits for a yes.",
      "%(count)s people still wait for a yes.",
      counts.waiting,
    ),
    status === "scheduled" && repeat === "weekly" && starts_at !== null &&
      gettext("This takes the place of the next weekly evening."),
  );
}

function describeFinal(event: LiveEvent) {
  const { standings, entrants, final, counts } = event;
  if (!counts.there) return gettext("Nobody is here, so it would wait for them.");
  const finalists = finalistsOf(event);
  if (!finalists.length) {
    return gettext("Too few of its players are here. The evening would end with no final.");
  }
  const away = entrants.filter(({ there }) => !there);
  const absent = standings.filter((row) => row.place <= final! && includesPlayer(away, row.player));
  return sentences(
    ngettext("%(count)s player goes through.", "%(count)s players go through.", finalists.length),
    absent.length > 0 && ngettext(
      "%(names)s has earned a place but is not here, and would miss it.",
      "%(names)s have earned places but are not here, and would miss it.",
      absent.length,
      { names: namesOrCount(absent) },
    ),
  );
}

/** Whether the next round has a time of its own, from which it can be held. */
function hasTimedRound(event: LiveEvent) {
  const { status, pause, round, rounds, final, is_final, starts_at } = event;
  if (status === "scheduled") return starts_at !== null || event.waits_until !== null;
  return status === "running" && pause !== null && !is_final && (round < rounds || final !== null);
}

export function HoldButton({ event, isSettling }: Props) {
  const act = useEventAction(event.code);
  if (!hasTimedRound(event)) return null;
  const toggle = () => act("hold", { held: !event.held, round: nextRound(event) });
  const [hold, release] = isInRound(event)
    ? [gettext("Hold the next"), gettext("Let the next go")]
    : [gettext("Hold"), gettext("Let go")];
  return <button id="hold" {...pressing(isSettling, toggle)}>{event.held ? release : hold}</button>;
}

export function EndButton({ event, isSettling }: Props) {
  const act = useEventAction(event.code);
  const [isAsking, setAsking] = useState(false);
  const { round, is_final } = event;
  return (
    <>
      <button id="end-round" class="danger" {...pressing(isSettling, () => setAsking(true))}>
        {is_final ? gettext("End the final") : gettext("End the round")}
      </button>
      {isAsking && (
        <Question
          id="question"
          title={is_final
            ? gettext("End the final now?")
            : gettext("End round %(number)s now?", { number: round })}
          no={gettext("Play on")}
          answers={
            <button class="danger" onClick={() => act("end-round", { round })}>
              {gettext("End it")}
            </button>
          }
          onClose={() => setAsking(false)}
        >
          <p>
            {event.race_status === "countdown"
              ? gettext("It has not begun, so it counts for nobody. It is not played again.")
              : ngettext(
                "%(count)s player is still playing. Their game counts as it stands.",
                "%(count)s players are still playing. Their games count as they stand.",
                event.counts.playing,
              )}
          </p>
        </Question>
      )}
    </>
  );
}
