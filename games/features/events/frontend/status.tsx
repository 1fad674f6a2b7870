import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useTicking } from "@/games/frontend/common/hooks.ts";
import { type Clock, secondsUntil } from "@/games/frontend/live/clock.ts";
import { useMaintenance } from "@/games/frontend/live/maintenance.ts";
import { type EventView, isInRound, isOrganiser, isOver, type LiveEvent } from "./state.ts";
import { describeStatus, timeLeft } from "./words.ts";

/** How the event stands, or how long until its next round. */
export function EventStatus({ event, clock }: EventView) {
  const { next_round_at, round_ends_at, status, round, rounds: total } = event;
  const isHeld = useIsHeld({ event, clock });
  if (isHeld) return gettext("Play goes on after the maintenance");
  const until = isInRound(event) ? round_ends_at : next_round_at;
  if (!until || isOver(event)) return describeStatus(event);
  const time = (
    <b id="time-left" role="timer">
      <TimeUntil time={until} clock={clock} />
    </b>
  );
  if (isInRound(event)) {
    return event.is_final
      ? gettextJsx("The final ends within %(time)s", { time })
      : gettextJsx("Round %(number)s of %(total)s ends within %(time)s", {
        number: round,
        total,
        time,
      });
  }
  if (event.final_is_next) return gettextJsx("The final in %(time)s", { time });
  if (status === "running") {
    return gettextJsx("Round %(number)s of %(total)s in %(time)s", {
      number: round + 1,
      total,
      time,
    });
  }
  return event.evenings.length
    ? gettextJsx("Next evening in %(time)s", { time })
    : gettextJsx("Starts in %(time)s", { time });
}

const waitsForOrganiser = (event: LiveEvent) =>
  !isOver(event) && !isInRound(event) && !event.next_round_at && !event.waits_until;

/** The same, but an organiser is "you". A big screen speaks to the room, whoever has opened it. */
export function StatusForReader(view: EventView) {
  const { event } = view;
  if (!isOrganiser(event) || !waitsForOrganiser(event)) return <EventStatus {...view} />;
  if (event.status !== "running") return gettext("It starts when you say");
  return event.final_is_next
    ? gettext("The final starts when you say")
    : gettext("Round %(number)s of %(total)s starts when you say", {
      number: event.round + 1,
      total: event.rounds,
    });
}

/** Whether the next round waits for maintenance: in an evening's pause, or once it is due. */
export function useIsHeld(view: Pick<EventView, "event" | "clock"> | null) {
  const maintenance = useMaintenance();
  return useTicking(() => {
    if (!maintenance || !view) return false;
    const { next_round_at, waits_until, status } = view.event;
    if (!next_round_at) return waits_until !== null;
    return status === "running" || secondsUntil(next_round_at, view.clock) <= 0;
  });
}

export const TimeUntil = ({ time, clock }: { time: string; clock: Clock }) =>
  useTicking(() => timeLeft(secondsUntil(time, clock)));
