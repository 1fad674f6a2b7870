/** An event's tables of points, and its podium. */

import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { placeName, playerCount } from "@/games/frontend/common/format.ts";
import { PlaceCell } from "@/games/frontend/common/places.tsx";
import { resultsUrl } from "@/games/frontend/common/urls.ts";
import { Podium } from "@/games/frontend/races/results/podium.tsx";
import { PointsTable, RaceHeading } from "@/games/frontend/rematches/points.tsx";
import { gapsIn, isPlacedByFinal } from "./state.ts";
import { pointCount } from "./words.ts";

export const Gap = () => <span role="img" aria-label={gettext("Rows left out")}>⋯</span>;

export const TeamName = ({ team }: { team: string | null }) =>
  team && (
    <small class="team">
      <bdi>{team}</bdi>
    </small>
  );

interface TableProps<Row> {
  rows: Row[];
  you: string | null;
  /** Whether to show where a short list leaves rows out. */
  marksGaps?: boolean;
}

interface EveningTableProps extends TableProps<Api.EveningRow> {
  /** A race of each round, for headings that link to its results. */
  races?: string[];
  /** Whether to draw a line under the last of those who would go through to the final. */
  marksCut?: boolean;
}

export function EveningTable({ rows, you, races, marksGaps, marksCut }: EveningTableProps) {
  const rounds = rows[0]?.by_round ?? [];
  const headings = rounds
    .map((_, index) => <RaceHeading key={index} number={index + 1} code={races?.[index]} />);
  const hasFinal = rows.some(({ final_place }) => final_place !== null);
  const final = races?.[rounds.length];
  const finalHeading = final
    ? <a href={resultsUrl(final)}>{gettext("Final")}</a>
    : gettext("Final");
  const gaps = marksGaps ? gapsIn(rows) : [];
  const cut = marksCut ? rows.findLastIndex(({ finalist }) => finalist) + 1 : 0;
  const divider = (index: number) =>
    cut > 0 && index === cut
      ? <b class="cut">{gettext("The cut for the final")}</b>
      : gaps.includes(index) && <Gap />;
  return (
    <PointsTable
      rows={rows}
      you={you}
      headings={hasFinal ? [finalHeading, ...headings] : headings}
      cellsOf={({ by_round, final_place }) =>
        hasFinal ? [placeName(final_place), ...by_round] : by_round}
      dividerAbove={(_, index) => divider(index)}
      noteOf={(row) => (
        <>
          <TeamName team={row.team} />
          {!row.finalist && rows.indexOf(row) < cut && (
            <small class="team">{gettext("Not here")}</small>
          )}
        </>
      )}
    />
  );
}

export function SeasonTable({ rows, you, marksGaps }: TableProps<Api.SeasonRow>) {
  const gaps = marksGaps ? gapsIn(rows) : [];
  return (
    <PointsTable
      rows={rows}
      you={you}
      headings={[gettext("Evenings")]}
      cellsOf={(row) => [row.evenings]}
      dividerAbove={(_, index) => gaps.includes(index) && <Gap />}
    />
  );
}

/** `own` is the reader's team. */
export function TeamsTable({ rows, own }: { rows: Api.TeamRow[]; own?: string | null }) {
  const hasPoints = rows.some(({ points }) => points > 0);
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{gettext("Place")}</th>
          <th scope="col" class="player">{gettext("Team")}</th>
          {rows[0]?.by_round.map((_, index) => (
            <th key={index} scope="col" class="part-score">
              <RaceHeading number={index + 1} />
            </th>
          ))}
          <th scope="col">{gettext("Points")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, place, members, by_round, points }) => (
          <tr
            key={name}
            class={classes(hasPoints && place === 1 && "first", name === own && "you")}
          >
            <PlaceCell place={hasPoints ? place : null} />
            <th scope="row">
              <bdi>{name}</bdi> <small class="team">{playerCount(members)}</small>
            </th>
            {by_round.map((cell, index) => (
              <td key={index} class="part-score">{cell === null ? "–" : formatNumber(cell)}</td>
            ))}
            <td class="score">{formatNumber(points)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Points would not explain the places that a final has decided. */
export const EveningPodium = ({ rows, winners }: { rows: Api.EveningRow[]; winners?: number }) => (
  <Podium
    rows={rows}
    winners={winners}
    resultOf={(row) => isPlacedByFinal(row) ? gettext("in the final") : pointCount(row.points)}
  />
);
