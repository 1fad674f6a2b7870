import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import {
  type EventView,
  finishedEvening,
  hasJustEnded,
  isInRound,
  isOver,
  type LiveEvent,
} from "../state.ts";
import { EventStatus } from "../status.tsx";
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
  const { event } = view;
  const evening = finishedEvening(event);
  if (evening && event.status === "finished") return describeChampion(evening);
  if (evening && event.status === "scheduled" && hasJustEnded(view)) {
    return (
      <>
        {describeChampion(evening)}
        <br />
        <EventStatus {...view} />
      </>
    );
  }
  if (waitsForOrganiser(event)) {
    if (event.status !== "running") return gettext("It starts when you say");
    return event.final_is_next
      ? gettext("The final starts when you say")
      : gettext("Round %(number)s of %(total)s starts when you say", {
        number: event.round + 1,
        total: event.rounds,
      });
  }
  return <EventStatus {...view} />;
}

const waitsForOrganiser = (event: LiveEvent) =>
  !isOver(event) && !isInRound(event) && !event.next_round_at && !event.waits_until;
