import type { ComponentChildren } from "preact";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { PlaceRow, PlacesHead } from "../common/places.tsx";
import { resultsUrl } from "../common/urls.ts";

interface PointsTableProps<Row> {
  rows: Row[];
  /** The reader's key. */
  you: string | null;
  /** Of the columns between the name and the total. */
  headings: ComponentChildren[];
  cellsOf(row: Row): (number | string | null)[];
  /** A line across the table, above this row. */
  dividerAbove?(row: Row, index: number): ComponentChildren;
  /** Small print after a name. */
  noteOf?(row: Row): ComponentChildren;
}

export function PointsTable<Row extends Api.Person & { place: number; points: number }>(
  { rows, you, headings, cellsOf, dividerAbove, noteOf }: PointsTableProps<Row>,
) {
  return (
    <table>
      <PlacesHead>
        {headings.map((heading, index) => (
          <th key={index} scope="col" class="part-score">{heading}</th>
        ))}
        <th scope="col">{gettext("Points")}</th>
      </PlacesHead>
      <tbody>
        {rows.map((row, index) => (
          <PlaceRow
            key={row.player}
            row={row}
            place={row.place}
            you={you}
            note={noteOf?.(row)}
            above={<Divider columns={headings.length + 3}>{dividerAbove?.(row, index)}</Divider>}
          >
            {cellsOf(row).map((cell, index) => (
              <td key={index} class="part-score">
                {typeof cell === "number" ? formatNumber(cell) : cell ?? "–"}
              </td>
            ))}
            <td class="score">{formatNumber(row.points)}</td>
          </PlaceRow>
        ))}
      </tbody>
    </table>
  );
}

export const Divider = ({ columns, children }: { columns: number; children: ComponentChildren }) =>
  children
    ? (
      <tr class="divider">
        <td colSpan={columns}>{children}</td>
      </tr>
    )
    : null;

/** For a table that may be wider than the screen. */
export const Scroller = ({ label, children }: { label: string; children: ComponentChildren }) => (
  <div class="scroller" role="group" aria-label={label} tabIndex={0}>{children}</div>
);

/** The heading of a race's column. With a code, it links to that race's results. */
export function RaceHeading({ number, code }: { number: number; code?: string | null }) {
  // Translators: a narrow column's heading, short for "Race 1" or "Round 1".
  const short = gettext("R%(number)s", { number });
  if (!code) return short;
  return (
    <a href={resultsUrl(code)} aria-label={gettext("Race %(number)s", { number })}>
      {short}
    </a>
  );
}
