/** Who is coming to an event: at its starting line, and as a list. */

import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { LineUp } from "@/games/frontend/races/lobby/parts.tsx";
import { KeptOutList, Seat, type SeatProps } from "@/games/frontend/races/lobby/seats.tsx";
import { useEventAction } from "./actions.ts";
import { RemoveEntrant } from "./organiser.tsx";
import { type EventView, isNear, isOrganiser } from "./state.ts";
import { useWholeList } from "./whole-list.tsx";
import { describeEntrants, describeNoEntrants } from "./words.ts";

function seatOf(entrant: Api.Entrant, view: EventView): SeatProps {
  const { event } = view;
  const isYou = entrant.player === event.you;
  const presence = entrant.there ? gettext("Here") : gettext("Not here");
  return {
    class: classes(isYou && "you", entrant.there && isNear(view) && "ready"),
    person: entrant,
    roles: [
      isYou && pgettext("role", "you"),
      [event.owner, ...event.organisers].includes(entrant.player) && pgettext("role", "organiser"),
      entrant.team ?? false,
    ],
    readiness: entrant.playing ? gettext("In the round") : isNear(view) ? presence : undefined,
  };
}

export function EntrantsLine(view: EventView) {
  const { entrants, you } = view.event;
  return (
    <LineUp count={entrants.length} caption={describeEntrants(view)}>
      {!entrants.length && <p class="nobody">{describeNoEntrants(view.event)}</p>}
      <ol id="seats">
        {entrants.map((entrant) => (
          <Seat key={entrant.player} {...seatOf(entrant, view)} isOwn={entrant.player === you} />
        ))}
      </ol>
    </LineUp>
  );
}

export function EntrantsList(view: EventView) {
  const { event } = view;
  const act = useEventAction(event.code);
  const { rows, showAll } = useWholeList(event, "entrants");
  // The reader first, where they would be hard to find.
  const isYou = ({ player }: Api.Entrant) => Number(player === event.you);
  const entrants = event.entrants.length < event.counts.entrants
    ? [...rows].sort((a, b) => isYou(b) - isYou(a))
    : rows;
  return (
    <>
      <p class="help">{entrants.length ? describeEntrants(view) : describeNoEntrants(event)}</p>
      <div>
        <ol id="entrants" class="seats">
          {entrants.map((entrant) => (
            <Seat key={entrant.player} {...seatOf(entrant, view)}>
              {isOrganiser(event) && <RemoveEntrant code={event.code} person={entrant} />}
            </Seat>
          ))}
        </ol>
        {isOrganiser(event) && (
          <KeptOutList
            people={event.kept_out}
            letIn={(player) => act("let-in", { player })}
          />
        )}
      </div>
      {showAll}
      {event.needs_approval && (
        <p class="help">{gettext("Newcomers wait until the organiser lets them in.")}</p>
      )}
    </>
  );
}
