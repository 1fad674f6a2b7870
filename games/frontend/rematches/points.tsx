/** A table of points. */

import { create } from "@/emperor_site/frontend/dom.ts";
import { ordinal } from "../common/format.ts";
import { page, pathOf } from "../common/page.ts";
import { tagOf } from "../common/players.ts";

/** @param headings Of the columns between the name and the points. */
export function drawPoints<
  Row extends Api.Person & { kind?: string; place: number; points: number },
>(
  table: HTMLElement,
  rows: Row[],
  headings: (Node | string)[],
  cellsOf: (row: Row) => (number | null)[],
) {
  const head = ["Place", "Player", ...headings, "Points"]
    .map((heading) => create("th", { scope: "col" }, heading));
  const lines = rows.map((row) => {
    const tag = create("span", { className: "tag" }, tagOf(row));
    const line = create(
      "tr",
      {},
      create("td", {}, create("span", { className: "place" }, ordinal(row.place))),
      create("th", { scope: "row" }, create("bdi", {}, row.name), " ", tag),
      ...cellsOf(row).map((cell) => create("td", {}, String(cell ?? "–"))),
      create("td", { className: "score" }, String(row.points)),
    );
    line.classList.toggle("first", row.place === 1);
    line.classList.toggle("you", row.player === page.reader);
    return line;
  });
  table.replaceChildren(
    create("thead", {}, create("tr", {}, ...head)),
    create("tbody", {}, ...lines),
  );
}

/** It leads to a race's results. */
export function raceHeading(code: string | null, index: number): Node | string {
  const link = { href: `${pathOf(code ?? "")}?results`, ariaLabel: `Race ${index + 1}` };
  return code ? create("a", link, `R${index + 1}`) : `R${index + 1}`;
}
