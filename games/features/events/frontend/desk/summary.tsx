import { pgettext } from "@/emperor_site/frontend/i18n.ts";
import { type EventView, finishedEvening, hasJustEnded, isOver } from "../state.ts";
import { EventStatus, StatusForReader } from "../status.tsx";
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
  return <StatusForReader {...view} />;
}
