/** The panels of an event's page that tell who is winning. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { ordinal } from "@/emperor_site/frontend/intl.ts";
import { Scroller } from "@/games/frontend/rematches/points.tsx";
import {
  awaitsAFinal,
  type EventView,
  finishedEvening,
  hasBrokenTie,
  isOver,
  isPlacedByFinal,
  ownEntry,
  ownRow,
} from "./state.ts";
import { EveningPodium, EveningTable, SeasonTable, TeamsTable } from "./tables.tsx";
import { useWholeList } from "./whole-list.tsx";
import {
  dayOf,
  describeChampion,
  describeCounting,
  describeWinningTeam,
  explainTies,
  ownPlace,
  tableTitle,
} from "./words.ts";

export function Champion({ event }: EventView) {
  const [evening, row] = [finishedEvening(event), ownRow(event)];
  return evening && (
    <section id="champion" class="champion">
      <div>
        {!isOver(event) && <p class="help">{dayOf(evening.began_at)}</p>}
        <h2>{describeChampion(evening)}</h2>
        <p id="winning-team">{describeWinningTeam(event.team_standings)}</p>
        {row && (
          <p>
            {isPlacedByFinal(row)
              ? gettext("You came %(place)s in the final.", { place: ordinal(row.place) })
              : row.final_place
              ? gettext("You came %(place)s. A tie in the final goes by the table.", {
                place: ordinal(row.place),
              })
              : ngettext(
                "You came %(place)s, with %(count)s point.",
                "You came %(place)s, with %(count)s points.",
                row.points,
                { place: ownPlace(event, row) },
              )}
          </p>
        )}
        {hasBrokenTie(event.standings.slice(0, 2)) && (
          <p class="help">
            {gettext("Level on points, it went by first places and then by cards.")}
          </p>
        )}
      </div>
      <EveningPodium rows={event.standings} winners={evening.leaders.length} />
    </section>
  );
}

export function EveningPanel({ event }: EventView) {
  const { rows, showAll } = useWholeList(event, "standings");
  const ties = explainTies(rows);
  return rows.length > 0 && (
    <section id="standings" class="panel sheet" aria-labelledby="standings-title">
      <h2 id="standings-title">
        {tableTitle(event)}
      </h2>
      {rows[0].final_place !== null && (
        <p class="help">{gettext("The final decided the first places, and points the rest.")}</p>
      )}
      <Scroller label={gettext("Points by round")}>
        <EveningTable rows={rows} you={event.you} marksGaps marksCut={awaitsAFinal(event)} />
      </Scroller>
      {showAll}
      {ties && <p class="help">{ties}</p>}
    </section>
  );
}

export const TeamsPanel = ({ event }: EventView) =>
  event.team_standings.length > 0 && (
    <section id="teams" class="panel sheet" aria-labelledby="teams-title">
      <h2 id="teams-title">
        {gettext("Teams")} <small>{describeCounting(event)}</small>
      </h2>
      <Scroller label={gettext("Points of the teams")}>
        <TeamsTable rows={event.team_standings} own={(ownEntry(event) ?? ownRow(event))?.team} />
      </Scroller>
    </section>
  );

export function SeasonPanel({ event }: EventView) {
  const { rows, showAll } = useWholeList(event, "season");
  return event.evenings.length > 1 && (
    <section id="season" class="panel sheet" aria-labelledby="season-title">
      <h2 id="season-title">
        {gettext("The season")}{" "}
        <small>{ngettext("%(count)s evening", "%(count)s evenings", event.evenings.length)}</small>
      </h2>
      <Scroller label={gettext("Points of the season")}>
        <SeasonTable rows={rows} you={event.you} marksGaps />
      </Scroller>
      {showAll}
    </section>
  );
}
