/** A hint: its cards marked on the table, and its reason. It lasts until the next move. */

import { find, write } from "@/emperor_site/frontend/dom.js";
import { notify } from "@/games/frontend/common/notice.js";
import { request } from "@/games/frontend/live/api.js";
import { cardsName } from "@/games/frontend/races/play/narrator.js";
import { unanswered } from "@/games/frontend/races/play/reasons.js";
import { parseShift, pointersTo } from "@/games/frontend/table/board.js";
import { describeTarget } from "@/games/frontend/table/words.js";

/** @typedef {import("@/games/frontend/table/table.js").Table} Table */

export class Hints {
  #prompt = find("#hint");
  #question = /** @type {HTMLDialogElement} */ (find("#hint-question"));
  #wanted = false;
  /** @type {number | undefined} Of the board that the hint is for. */
  #seq;
  /** @type {Table | null} */
  #table = null;
  #live;
  #say;

  /**
   * @param {import("@/games/frontend/live/race.js").LiveRace} live
   * @param {(text: string) => void} say
   */
  constructor(live, say) {
    this.#live = live;
    this.#say = say;
  }

  /** The first hint has a price, so it is named beforehand. In practice it has none. */
  ask() {
    if (this.#live.seat?.hinted || this.#live.race.head_start !== null) this.take();
    else this.#question.showModal();
  }

  take() {
    this.#wanted = true;
    this.follow(this.#table);
  }

  /** @param {Table | null} table Null once the game is over. */
  follow(table) {
    const { moves } = this.#live;
    this.#table = table;
    if (!table) this.#question.close();
    if (!table || moves.foreseen?.seq !== this.#seq) this.dismiss();
    if (this.#wanted && moves.foreseen?.offline) {
      this.#wanted = false;
      notify(unanswered(1));
    }
    // The server hints at its own board, which moves on their way have yet to reach.
    if (table && this.#wanted && !moves.length) this.#fetch();
  }

  dismiss() {
    if (this.#seq === undefined) return;
    this.#seq = undefined;
    this.#prompt.hidden = true;
    this.#table?.point(null);
  }

  async #fetch() {
    const { race, moves } = this.#live;
    const game = moves.stored;
    this.#wanted = false;
    this.dismiss();
    this.#seq = game?.seq;
    // With `seq`, asking about another board is not taken for a repeat of the last request.
    /** @type {{answer?: Api.Hint, refusal?: {message: string}}} */
    const { answer, refusal } = await request("POST", `races/${race.code}/hint/`, {
      seq: game?.seq,
    });
    if (refusal) notify(refusal.message);
    if (!answer || !game || !this.#table || game.seq !== this.#seq) return;

    this.#table.point(pointersTo(game.board, answer.move ?? ""));
    const shift = parseShift(answer.move ?? "");
    let text = answer.reason;
    if (shift) {
      const { from, to, count } = shift;
      const where = describeTarget(game.board, to);
      text = `Move the ${cardsName(game.board, from, count)} ${where}. ${text}`;
    }
    write(find("p", this.#prompt), text);
    this.#prompt.hidden = false;
    this.#say(text);
  }
}
