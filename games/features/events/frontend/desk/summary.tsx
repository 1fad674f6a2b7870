import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { type EventView, finishedEvening, isInRound, isOver, type LiveEvent } from "../state.ts";
import { EventStatus, TimeUntil } from "../status.tsx";
import { describeChampion } from "../words.ts";

/** What the room is waiting for, and who is in it. */
export function Summary(view: EventView) {
  const { entrants, there, playing } = view.event.counts;
  const count = (label: string, number: number) => (
    <div>
      <dt>{label}</dt>
      <dd>{number}</dd>
    </div>
  );
  return (
    <>
      <p class="state">
        <span>
          <State {...view} />
        </span>
      </p>
      {!isOver(view.event) && (
        <dl id="counts">
          {count(pgettext("after a number", "here"), there)}
          {count(pgettext("after a number", "not here"), entrants - there)}
          {count(pgettext("after a number", "playing"), playing)}
        </dl>
      )}
    </>
  );
}

function State(view: EventView) {
  const { event, clock } = view;
  const evening = finishedEvening(event);
  if (evening && event.status === "finished") return describeChampion(evening);
  if (waitsForOrganiser(event)) {
    if (event.status !== "running") return gettext("It starts when you say");
    return event.final_is_next
      ? gettext("The final starts when you say")
      : gettext("Round %(number)s of %(total)s starts when you say", {
        number: event.round + 1,
        total: event.rounds,
      });
  }
  if (event.status === "running" && event.race_status === "running" && event.field?.ends_at) {
    return gettextJsx("Round %(number)s of %(total)s ends within %(time)s", {
      number: event.round,
      total: event.rounds,
      time: (
        <b role="timer">
          <TimeUntil time={event.field.ends_at} clock={clock} />
        </b>
      ),
    });
  }
  return <EventStatus {...view} />;
}

const waitsForOrganiser = (event: LiveEvent) =>
  !isOver(event) && !isInRound(event) && !event.next_round_at && !event.waits_until;
