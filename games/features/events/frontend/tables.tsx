/** An event's tables of points, and its podium. */

import { gettext, npgettext } from "@/emperor_site/frontend/i18n.ts";
import { Podium } from "@/games/frontend/races/results/podium.tsx";
import { PointsTable, RaceHeading } from "@/games/frontend/rematches/points.tsx";

interface EveningTableProps {
  rows: Api.EveningRow[];
  you: string | null;
  /** The rounds' codes, for headings that link to their results. */
  races?: string[];
}

export function EveningTable({ rows, you, races }: EveningTableProps) {
  const headings = rows[0]?.by_round
    .map((_, index) => <RaceHeading key={index} number={index + 1} code={races?.[index]} />);
  return (
    <PointsTable
      rows={rows}
      you={you}
      headings={headings ?? []}
      cellsOf={(row) => row.by_round}
    />
  );
}

export const SeasonTable = ({ rows, you }: { rows: Api.SeasonRow[]; you: string | null }) => (
  <PointsTable
    rows={rows}
    you={you}
    headings={[gettext("Evenings")]}
    cellsOf={(row) => [row.evenings]}
  />
);

export const EveningPodium = ({ rows }: { rows: Api.EveningRow[] }) => (
  <Podium
    rows={rows}
    resultOf={({ points }) => npgettext("amount", "%(count)s point", "%(count)s points", points)}
    colourOf={(row) => rows.indexOf(row)}
  />
);
