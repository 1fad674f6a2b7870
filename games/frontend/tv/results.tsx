/** A finished race on the big screen: the podium, the other places, and the series. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { raceTime, resultOf, verdictOf } from "../common/format.ts";
import { gamesOf } from "../common/players.ts";
import { explainLead, isPlacedByTime } from "../races/lead.ts";
import { PlayedOutNote } from "../races/notes.tsx";
import { hasPodium, Podium, STEPS } from "../races/results/podium.tsx";
import { describeFormat } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { Fitted } from "./fitted.tsx";
import { Caption } from "./frame.tsx";
import { InTurns } from "./in-turns.tsx";
import { pointsColumn, raceColumns, Ranks, roundColumns, TABLE } from "./ranks.tsx";
import { inTurn, timeToShow, turnsFor } from "./rotation.ts";

const RACE_COLUMNS = 3;

const hasTable = (race: Api.Race) => !race.together && race.standings.length > STEPS;

/** How long until every place has been shown. */
export const timeForAllPlaces = (race: Api.Race, { standings }: Api.Series) =>
  hasTable(race)
    ? timeToShow(2, turnsFor(Math.max(race.standings.length, standings.length), TABLE))
    : 0;

export function Results({ series, ...view }: RaceView & { series: Api.Series }) {
  const { race } = view;
  const rows = gamesOf(race);
  const isByTime = (row: Api.Standing) => row.status !== "won" && isPlacedByTime(row, rows);
  const describe = (row: Api.Standing) =>
    isByTime(row)
      ? gettext("%(cards)s at %(time)s", { cards: resultOf(row), time: raceTime(row.best_ms) })
      : resultOf(row);
  const places = (turn: number) => (
    <Ranks
      id="places"
      title={race.round ? gettext("This round") : gettext("This race")}
      rows={inTurn(rows, TABLE, turn)}
      columns={raceColumns}
    />
  );
  const hasScores = rows.some(({ best }) => best > 0);
  const hasSeries = hasPodium(race) && !race.round;
  const points = (turn: number) => <Series series={series} turn={turn} />;
  return (
    <section class="ending" aria-label={gettext("Results")}>
      <div class="plate winners">
        <h2>
          <Fitted>{hasScores ? verdictOf(race) : gettext("Nobody got a card home")}</Fitted>
        </h2>
        <PlayedOutNote {...view} />
        {hasScores && hasPodium(race) && (
          <Fitted>
            <Podium rows={rows.filter(({ place }) => place)} resultOf={describe} />
          </Fitted>
        )}
      </div>
      <InTurns panels={[hasScores && hasTable(race) && places, hasSeries && points]} />
      <Caption
        notes={[
          rows.slice(2).some(isByTime) && gettext("On equal cards, the earlier time is ahead."),
          hasSeries && gettext("A race gives one point, and one for each rival beaten."),
        ]}
      >
        {explainLead(rows) || describeFormat(race)}
      </Caption>
    </section>
  );
}

function Series({ series: { races, standings }, turn }: { series: Api.Series; turn: number }) {
  const byRace = ({ by_race }: Api.SeriesStanding) =>
    by_race.filter((_, index) => races[index].status === "finished");
  return (
    <Ranks
      id="series"
      title={gettext("Points so far")}
      rows={inTurn(standings, TABLE, turn)}
      columns={[...roundColumns(standings, byRace, RACE_COLUMNS), pointsColumn]}
    />
  );
}
