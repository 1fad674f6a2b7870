/** The big screen's table of places, of people or of teams. */

import { type ComponentChildren, Fragment } from "preact";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../common/classes.ts";
import { colourOf } from "../common/emblem.tsx";
import { placeName, raceTime } from "../common/format.ts";
import type { Named } from "../common/players.ts";
import { inColumns } from "./columns.ts";
import { Fitted, FittedName } from "./fitted.tsx";

/** So many rows fit in a panel of the whole height. */
export const TABLE = { room: 10, staying: 3 };

export interface Column<Row> {
  heading: string;
  /** A `score` is what the table goes by, and a `part` adds up to it. */
  kind: "part" | "time" | "final" | "score";
  cell: (row: Row) => string;
  /** Whether something else has decided this row's place. */
  isMinor?: (row: Row) => boolean;
}

const figure = (number: number | null) => number === null ? "–" : formatNumber(number);

export const pointsColumn: Column<{ points: number }> = {
  heading: gettext("Points"),
  kind: "score",
  cell: ({ points }) => figure(points),
};

/** The time settles ties on cards. */
export const raceColumns: Column<{ best: number; best_ms: number }>[] = [
  { heading: gettext("Time"), kind: "time", cell: (row) => row.best ? raceTime(row.best_ms) : "–" },
  { heading: gettext("Cards"), kind: "score", cell: ({ best }) => figure(best) },
];

export const roundColumns = <Row,>(
  [first]: Row[],
  byRound: (row: Row) => (number | null)[],
  room: number,
): Column<Row>[] =>
  inColumns(first ? byRound(first) : [], room).map(({ from, to }, index) => ({
    heading: from === to
      ? gettext("R%(number)s", { number: to })
      : gettext("R%(from)s–%(to)s", { from, to }),
    kind: "part",
    cell: (row) => figure(inColumns(byRound(row), room)[index].points),
  }));

interface RanksProps<Row> {
  id: string;
  title: ComponentChildren;
  /** Small print after it: how its figures come about. */
  rule?: string | false;
  /** Those of this turn. A team has no `player`. */
  rows: Row[];
  columns: Column<NoInfer<Row>>[];
  /** Small print after a name. */
  noteOf?(row: Row): ComponentChildren;
  /** The last row that goes through to a final. */
  cut?: Row;
}

export function Ranks<Row extends Named & { place: number | null }>(
  { id, title, rule, rows, columns, noteOf, cut }: RanksProps<Row>,
) {
  return (
    <div id={id} class="plate ranks" style={{ "--rows": rows.length }}>
      <h2>
        <Fitted>{title} {rule && <small>{rule}</small>}</Fitted>
      </h2>
      <table>
        <thead>
          <tr>
            <th scope="col" class="unseen">{gettext("Place")}</th>
            <th scope="col" class="unseen">{gettext("Name")}</th>
            {columns.map(({ heading, kind }) => (
              <th key={heading} scope="col" class={kind}>
                <Fitted>{heading}</Fitted>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Fragment key={row.player ?? row.name}>
              <tr
                class={classes(row.place === 1 && "leading")}
                data-colour={row.player ? colourOf(row) : undefined}
              >
                <td>
                  <Medal place={row.place} />
                </td>
                <th scope="row">
                  {row.player ? <FittedName of={row}>{noteOf?.(row)}</FittedName> : (
                    <Fitted>
                      <bdi>{row.name}</bdi>
                    </Fitted>
                  )}
                </th>
                {columns.map(({ heading, kind, cell, isMinor }) => (
                  <td key={heading} class={classes(kind, isMinor?.(row) && "minor")}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
              {row === cut && (
                <tr id="cut">
                  <td colSpan={columns.length + 2}>{gettext("The cut for the final")}</td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const Medal = ({ place }: { place: number | null }) => (
  <span class="rank" data-place={place}>{placeName(place)}</span>
);
