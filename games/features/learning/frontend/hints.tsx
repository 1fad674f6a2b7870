/** A hint: its cards marked on the table, and its reason. It lasts until the next move. */

import { find, write } from "@/emperor_site/frontend/dom.ts";
import { notify } from "@/games/frontend/common/notice.ts";
import { request } from "@/games/frontend/live/api.ts";
import { cardsName } from "@/games/frontend/races/play/narrator.ts";
import { unanswered } from "@/games/frontend/races/play/reasons.ts";
import { parseShift, pointersTo } from "@/games/frontend/table/board.ts";
import { describeTarget } from "@/games/frontend/table/words.ts";
import type { Table } from "@/games/frontend/table/table.ts";
import type { LiveRace } from "@/games/frontend/live/race.ts";

export class Hints {
  #prompt = find("#hint");
  #question = (find("#hint-question")) as HTMLDialogElement;
  #wanted = false;
  /** Of the board that the hint is for. */
  #seq: number | undefined;
  #table: Table | null = null;
  #live;
  #say;

  constructor(live: LiveRace, say: (text: string) => void) {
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

  /** @param table Null once the game is over. */
  follow(table: Table | null) {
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
    const { answer, refusal }: { answer?: Api.Hint; refusal?: { message: string } } = await request(
      "POST",
      `races/${race.code}/hint/`,
      {
        seq: game?.seq,
      },
    );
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
