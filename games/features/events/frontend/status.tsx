import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useTicking } from "@/games/frontend/common/hooks.ts";
import { type Clock, secondsUntil } from "@/games/frontend/live/clock.ts";
import { useMaintenance } from "@/games/frontend/live/maintenance.ts";
import { type EventView, isInRound, isOver } from "./state.ts";
import { describeStatus, timeLeft } from "./words.ts";

/** How the event stands, or how long until its next round. */
export function EventStatus({ event, clock }: EventView) {
  const { next_round_at, status, round, rounds: total } = event;
  const isHeld = useIsHeld({ event, clock });
  if (isHeld) return gettext("Play goes on after the maintenance");
  if (!next_round_at || isInRound(event) || isOver(event)) return describeStatus(event);
  const time = (
    <b id="time-left" role="timer">
      <TimeUntil time={next_round_at} clock={clock} />
    </b>
  );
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
