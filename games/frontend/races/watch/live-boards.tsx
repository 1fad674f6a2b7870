/** The boards of a running race, by place, each with its last move. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { byPlayer } from "../../common/list.ts";
import { drawFoundations } from "../rows.ts";
import { Boards } from "./boards.ts";
import { lastMove } from "./last-move.ts";
import type { LastMove } from "./last-move.ts";
import type { LiveRace } from "../../live/race.ts";

/** Boards that changed places more often could not be followed by eye. */
const STILL_MS = 1500;

export class LiveBoards {
  #seen: Map<string, { board: Api.Board; restarts: number } & LastMove> = new Map();
  #again = () => {};
  #order: string[] = [];
  #holding = 0;
  #element;
  #live;
  boards;

  constructor(root: HTMLElement, live: LiveRace) {
    this.#live = live;
    this.#element = find(".boards", root);
    this.boards = new Boards(this.#element, live, (entry, row) => this.#annotate(entry, row));
  }

  /**
   * @param rows In the order that they should come to.
   * @param options `most` is how many to show.
   */
  show(rows: Api.Standing[], { atOnce, most }: { atOnce?: boolean; most?: number } = {}) {
    this.#again = () => this.show(rows, { most });
    const order = rows.map(byPlayer);
    const hasStrangers = order.some((player) => !this.#order.includes(player));
    if (String(order) !== String(this.#order) && (atOnce || hasStrangers || !this.#holding)) {
      this.#order = order;
      clearTimeout(this.#holding);
      this.#holding = setTimeout(() => {
        this.#holding = 0;
        this.#again();
      }, STILL_MS);
    }
    const byKey = new Map(rows.map((row) => [row.player, row]));
    const shown = this.#order.flatMap((player) => byKey.get(player) ?? []).slice(0, most);
    this.#element.classList.toggle("withheld", !this.#live.seesBoards);
    this.boards.show(shown, this.#visibleBoards);
  }

  /** A player whose game is over keeps their own cards in view, whatever is masked for others. */
  get #visibleBoards() {
    const { boards, seesBoards, you, moves } = this.#live;
    return seesBoards && you && moves.stored ? { ...boards, [you]: moves.stored.board } : boards;
  }

  #annotate(entry: HTMLElement, { player, restarts, foundations }: Api.Standing) {
    const boards = this.#visibleBoards;
    if (!this.#live.seesBoards) drawFoundations(find(".foundations", entry), foundations);
    if (!Object.hasOwn(boards, player)) return [];
    const board = boards[player];
    const before = this.#seen.get(player) ?? { board, restarts, piles: [], words: "" };
    const move = restarts > before.restarts
      ? { piles: [], words: "Started over" }
      : board !== before.board && lastMove(before.board, board) || before;
    this.#seen.set(player, { ...move, board, restarts });
    fill(entry, { move: move.words });
    return move.piles;
  }
}
