/** The better line, played on a review's own table. Its first moves are the point, and go slowly. */

import { find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { captionOf } from "@/games/frontend/races/replay/captions.ts";
import { boardsAlong } from "@/games/frontend/races/replay/steps.ts";
import { pointersTo } from "@/games/frontend/table/board.ts";
import type { Table } from "@/games/frontend/table/table.ts";
import type { Step } from "@/games/frontend/races/replay/steps.ts";

const SLOW = { moves: 12, ms: 1600 };
const QUICK_MS = 350;

/** @param table It stops when this is destroyed. */
export function offerLine(entry: HTMLElement, table: Table, start: Api.Board, steps: Step[]) {
  const moments = boardsAlong(start, steps).map((board) => ({ board }));
  const [toggle, caption] = [find(".show-line", entry), find(".line-move", entry)];
  let [made, timer] = [0, 0];

  /** It marks and names the move that comes next. */
  const show = (to: number, plays: boolean) => {
    made = Math.max(0, Math.min(to, steps.length));
    const [{ board }, next] = [moments[made], steps.at(made)];
    table.show(board);
    table.point(next ? pointersTo(board, next.move) : null);
    const move = next?.move === "draw" ? "draw" : next && captionOf({ steps, moments }, made + 1);
    write(caption, next ? `${made + 1} of ${steps.length}: ${move}` : "That reaches the line.");
    clearTimeout(timer);
    const pause = made < SLOW.moves ? SLOW.ms : QUICK_MS;
    timer = plays && next ? setTimeout(() => show(made + 1, true), pause) : 0;
    caption.ariaLive = timer ? "off" : "polite";
    write(toggle, timer ? "Pause" : next ? "Play on" : "Play it again");
  };

  find(".line", entry).hidden = false;
  toggle.onclick = () => {
    for (const part of findAll(".line [hidden]", entry)) part.hidden = false;
    show(made % steps.length, !timer);
    entry.scrollIntoView({ block: "end" });
  };
  for (const button of findAll("[data-step]", entry)) {
    button.onclick = () => show(made + Number(button.dataset.step), false);
  }
  table.signal.addEventListener("abort", () => clearTimeout(timer));
}
