/** The others at a shared board. */

import { create } from "@/emperor_site/frontend/dom.ts";
import { nameOf } from "../../common/players.ts";
import { cardsOf, grownPile, isColumn, parseShift, PILES } from "../../table/board.ts";
import { describeMove, pileName } from "../../table/words.ts";
import type { LiveRace } from "../../live/race.ts";
import type { Table } from "../../table/table.ts";

const LABEL_SHOWN_MS = 2500;

/**
 * Whether autoplay is this browser's to make. If every browser at a shared board made it, all but
 * one would be refused, so it falls to whoever moved last.
 */
export function hasAutoplay(live: LiveRace) {
  const { race, moves, you } = live;
  const opener = race.standings.find(({ player }) => !live.isAway(player));
  return !race.together || (moves.stored?.last ?? opener)?.player === you;
}

export class Partners {
  #label = create("bdi", { className: "mover", hidden: true, ariaHidden: "true" });
  #timer = 0;
  #seen;
  #live;
  #table;
  #say;

  constructor(live: LiveRace, table: Table, say: (text: string) => void) {
    this.#live = live;
    this.#table = table;
    this.#say = say;
    this.#seen = live.moves.stored;
    table.element.append(this.#label);
    table.element.addEventListener("resize", () => this.#label.hidden = true, {
      signal: table.signal,
    });
  }

  /** @returns The piles that a partner has changed since the last call. */
  follow(): string[] {
    const { race, moves: { stored: game }, you } = this.#live;
    const before = this.#seen;
    this.#seen = game;
    if (!game?.last || !before || game.seq === before.seq || game.last.player === you) return [];
    const { player, move } = game.last;
    const name = nameOf(race.standings.find((row) => row.player === player) ?? { name: "" });
    const grown = grownPile(before.board, game.board);
    const where = grown && isColumn(grown) && parseShift(move) ? ` to ${pileName(grown)}` : "";
    this.#say(`${name} ${describeMove(move)}${where}.`);
    if (grown) requestAnimationFrame(() => this.#sign(grown, name));
    return PILES.filter((pile) =>
      cardsOf(before.board, pile).join() !== cardsOf(game.board, pile).join()
    );
  }

  /** Puts a name on the top card for a moment. */
  #sign(pile: string, name: string) {
    const box = this.#table.layout?.piles[pile];
    if (!box) return;
    const { x, y } = box.cards.at(-1) ?? box;
    Object.assign(this.#label, { hidden: false, textContent: name });
    this.#label.style.setProperty("--x", `${x}px`);
    this.#label.style.setProperty("--y", `${y}px`);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#label.hidden = true, LABEL_SHOWN_MS);
  }
}
