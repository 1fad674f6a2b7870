/** A table of points. */

import { create } from "@/emperor_site/frontend/dom.js";
import { ordinal } from "../common/format.js";
import { page, pathOf } from "../common/page.js";
import { tagOf } from "../common/players.js";

/**
 * @template {Api.Person & {kind?: string, place: number, points: number}} Row
 * @param {HTMLElement} table
 * @param {Row[]} rows
 * @param {(Node | string)[]} headings Of the columns between the name and the points.
 * @param {(row: Row) => (number | null)[]} cellsOf
 */
export function drawPoints(table, rows, headings, cellsOf) {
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

/** @type {(code: string | null, index: number) => Node | string} It leads to a race's results. */
export function raceHeading(code, index) {
  const link = { href: `${pathOf(code ?? "")}?results`, ariaLabel: `Race ${index + 1}` };
  return code ? create("a", link, `R${index + 1}`) : `R${index + 1}`;
}
