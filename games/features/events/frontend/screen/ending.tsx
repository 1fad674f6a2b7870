/** After an evening: its champion, its podium and its winning team. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { andList, sentences } from "@/emperor_site/frontend/intl.ts";
import { MOST_NAMED } from "@/games/frontend/common/format.ts";
import { Podium } from "@/games/frontend/races/results/podium.tsx";
import { useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, finishedEvening, hasBrokenTie } from "../state.ts";
import { SeasonTable } from "../tables.tsx";
import { describeChampion, describeDate, describeStatus, tableTitle } from "../words.ts";
import { Fitted } from "./fitted.tsx";
import { InTurns } from "./in-turns.tsx";
import { PlayersTable, ROWS, Teams } from "./tables.tsx";
import { pointCount } from "./words.ts";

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
  const onPodium = standings.filter(({ points, final_place }) => points || final_place);
  const teamResult = describeWinningTeam(teams);
  return (
    <section class="ending" aria-label={gettext("Results")}>
      <div class="column">
        <div id="champion" class="plate grows">
          <h2>
            <Fitted text={describeChampion(evening)} largest={3.2} />
          </h2>
          <Podium
            rows={onPodium}
            resultOf={(row) => row.final_place ? gettext("in the final") : pointCount(row.points)}
            colourOf={(row) => onPodium.indexOf(row)}
          />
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

function describeWinningTeam(teams: Api.TeamRow[]) {
  const names = teams.filter(({ place, points }) => place === 1 && points).map(({ name }) => name);
  if (!names.length) return "";
  const points = pointCount(teams[0].points);
  if (names.length === 1) {
    return gettext("The winning team is %(name)s, with %(points)s.", { name: names[0], points });
  }
  return names.length > MOST_NAMED
    ? ngettext(
      "%(count)s team shares the win, with %(points)s.",
      "%(count)s teams share the win, with %(points)s each.",
      names.length,
      { points },
    )
    : gettext("%(names)s share the teams’ win, with %(points)s each.", {
      names: andList(names),
      points,
    });
}

function explainOrder(rows: Api.EveningRow[]) {
  const byFinal = rows.filter(({ final_place }) => final_place).length;
  const wasLevelInFinal = rows.some(({ place, final_place }) => final_place && place > final_place);
  return sentences(
    byFinal > 0 && ngettext(
      "The final decided the first place. Points decide the rest.",
      "The final decided the first %(count)s places. Points decide the rest.",
      byFinal,
    ),
    wasLevelInFinal
      ? gettext("Points also part those who were level in it.")
      : hasBrokenTie(rows.slice(byFinal)) &&
        gettext("Level points go by first places, and then by cards."),
  );
}
