/** After an evening: its champion, its podium and its winning team. */

import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Confetti } from "@/games/frontend/races/results/confetti.tsx";
import { Fitted } from "@/games/frontend/tv/fitted.tsx";
import { Announcement, Caption } from "@/games/frontend/tv/frame.tsx";
import { InTurns } from "@/games/frontend/tv/in-turns.tsx";
import { pointsColumn, Ranks, TABLE } from "@/games/frontend/tv/ranks.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, finishedEvening } from "../state.ts";
import { EveningPodium } from "../tables.tsx";
import {
  describeChampion,
  describeDate,
  describeStatus,
  describeWinningTeam,
  explainTies,
} from "../words.ts";
import { onPodium } from "./figures.ts";
import { Points, Teams } from "./tables.tsx";
import { explainTop } from "./top.ts";

export function Ending({ event }: EventView) {
  const { standings, team_standings: teams } = event;
  const evening = finishedEvening(event);
  if (!evening) {
    return (
      <Announcement>
        <h2>{describeStatus(event)}</h2>
      </Announcement>
    );
  }
  return (
    <section class="ending crowning" aria-label={gettext("Results")}>
      <div id="champion" class="plate winners">
        <h2>
          <Fitted>{describeChampion(evening)}</Fitted>
        </h2>
        <Fitted>
          <EveningPodium rows={onPodium(standings)} />
        </Fitted>
        <Confetti />
      </div>
      <InTurns
        panels={[
          (turn) => <Points event={event} turn={turn} />,
          teams.length > 0 && ((turn) => <Teams event={event} teams={teams} turn={turn} />),
          event.evenings.length > 1 && ((turn) => <Season rows={event.season} turn={turn} />),
        ]}
      />
      <Caption notes={[describeWinningTeam(teams), explainOrder(standings)]}>
        {explainTop(standings) || describeDate(event)}
      </Caption>
    </section>
  );
}

const Season = ({ rows, turn }: { rows: Api.SeasonRow[]; turn: number }) => (
  <Ranks
    id="season"
    title={gettext("The season")}
    rows={inTurn(rows, TABLE, turn)}
    columns={[
      { heading: gettext("Evenings"), kind: "time", cell: (row) => formatNumber(row.evenings) },
      pointsColumn,
    ]}
  />
);

function explainOrder(rows: Api.EveningRow[]) {
  const byFinal = rows.filter(({ final_place }) => final_place).length;
  if (!byFinal) return explainTies(rows);
  const wasLevelInFinal = rows.some(({ place, final_place }) => final_place && place > final_place);
  return sentences(
    ngettext(
      "The final decided the first place.",
      "The final decided the first %(count)s places.",
      byFinal,
    ),
    wasLevelInFinal
      ? gettext("Points decide its ties, and the other places.")
      : gettext("Points decide the others."),
  );
}
