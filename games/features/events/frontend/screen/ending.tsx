/** After an evening: its champion, its podium and its winning team. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, finishedEvening } from "../state.ts";
import { EveningPodium, SeasonTable } from "../tables.tsx";
import {
  describeChampion,
  describeDate,
  describeStatus,
  describeWinningTeam,
  tableTitle,
} from "../words.ts";
import { onPodium } from "./figures.ts";
import { Fitted } from "./fitted.tsx";
import { InTurns } from "./in-turns.tsx";
import { PlayersTable, ROWS, Teams } from "./tables.tsx";
import { explainTies } from "./words.ts";

export function Ending(view: EventView) {
  const { event } = view;
  const { standings, team_standings: teams } = event;
  const evening = finishedEvening(event);
  if (!evening) {
    return (
      <section class="plate starting">
        <h2>{describeStatus(event)}</h2>
      </section>
    );
  }
  const teamResult = describeWinningTeam(teams);
  return (
    <section class="ending" aria-label={gettext("Results")}>
      <div class="column">
        <div id="champion" class="plate grows">
          <h2>
            <Fitted text={describeChampion(evening)} largest={3.2} />
          </h2>
          <EveningPodium rows={onPodium(standings)} />
        </div>
        {teamResult && (
          <p id="winning-team" class="plate">
            <Fitted text={teamResult} largest={2} />
          </p>
        )}
      </div>
      <InTurns>
        <div id="points" class="plate">
          <h2>{tableTitle(event)}</h2>
          <PlayersTable {...view} />
        </div>
        {teams.length > 0 && <Teams teams={teams} room={ROWS} />}
        {event.evenings.length > 1 && <Season {...view} />}
      </InTurns>
      <p class="plate strip note">{explainOrder(standings) || describeDate(event)}</p>
    </section>
  );
}

const Season = ({ event }: EventView) => (
  <div id="season" class="plate">
    <h2>{gettext("The season")}</h2>
    <SeasonTable rows={inTurn(event.season, { room: ROWS, staying: 5 }, useTurn())} you={null} />
  </div>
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
