/** What every list of players says of one. */

import { fill, find, findAll } from "@/emperor_site/frontend/dom.ts";
import { ending, ordinal } from "../common/format.ts";
import { colourOf, isBot, isLong, tagOf } from "../common/players.ts";
import { suitIcon } from "../table/art.ts";
import { FOUNDATION_SUITS, RANKS } from "../table/board.ts";
import type { LiveRace } from "../live/race.ts";

export function describePlayer(entry: HTMLElement, row: Api.Standing, live: LiveRace) {
  const ended = ending(row, live.race);
  const away = live.isAway(row.player) && !ended;
  const attempt = row.restarts ? `${ordinal(row.restarts + 1)} try, ` : "";
  const now = row.score < row.best ? `${attempt}now ${row.score}` : "";
  entry.dataset.player = row.player;
  entry.dataset.status = row.status;
  entry.dataset.colour = live.race.together ? "0" : colourOf(row.player, live.race);
  entry.classList.toggle("long-name", isLong(row));
  entry.classList.toggle("bot", isBot(row));
  entry.classList.toggle("you", row.player === live.you);
  entry.classList.toggle("away", away);
  entry.classList.toggle("stuck", row.stuck);
  entry.classList.toggle("shared", live.race.together);
  entry.classList.toggle("first", row.place === 1 && row.best > 0 && !live.race.together);
  entry.classList.toggle("below-best", row.status === "playing" && row.score < row.best);
  fill(entry, {
    name: row.name,
    tag: tagOf(row),
    place: ordinal(row.place),
    state: away ? "Away" : ended || (row.stuck ? "Stuck" : now),
    // The best decides the place, even when an undo or a restart has lowered the score since.
    score: row.best,
    counts: `${row.stock} to draw · ${row.hidden} hidden`,
  });
}

/** The four lanes that a phone has room for: the leader's, one's own, and those next to it. */
export function nearest<Row extends { player: string }>(rows: Row[], you: string | null): Row[] {
  const own = rows.findIndex(({ player }) => player === you);
  const from = Math.max(1, Math.min(own - 1, rows.length - 3));
  return [...rows.slice(0, 1), ...rows.slice(from, from + 3)];
}

export function drawFoundations(element: HTMLElement, heights: number[]) {
  if (!element.firstChild) element.append(...Array.from(FOUNDATION_SUITS, createTile));
  element.ariaLabel = `Cards on the foundations: ${heights.join(", ")}`;
  findAll("[data-suit]", element).forEach((tile, index) => {
    if (tile.dataset.height === String(heights[index])) return;
    tile.dataset.height = String(heights[index]);
    find("b", tile).textContent = RANKS[heights[index] - 1]?.replace("T", "10") ?? "";
  });
}

function createTile(suit: string) {
  const tile = document.createElement("span");
  tile.dataset.suit = suit;
  tile.append(document.createElement("b"), suitIcon(suit));
  return tile;
}
