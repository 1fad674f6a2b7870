/** The reader's own table, with all the ways to play on it. It is on the page only while they play. */

import { find, write } from "../race/dom.js";
import { count } from "../race/format.js";
import { notify } from "../race/notice.js";
import { cardsOf, landing } from "../table/board.js";
import { reducedMotion } from "../table/cards.js";
import { Table } from "../table/table.js";
import { cardName, describePile } from "../table/words.js";
import { cascade } from "./cascade.js";
import { Hand } from "./hand.js";
import { Hints } from "./hints.js";
import { watchKeys } from "./keyboard.js";
import { Narrator } from "./narrator.js";
import { hasAutoplay, Partners } from "./partners.js";
import { watchPointers } from "./pointer.js";
import { Prompts } from "./prompts.js";
import { Prospect } from "./prospect.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */

export class OwnTable {
  /** @type {{table: Table, hand: Hand, partners: Partners} | null} */
  #game = null;
  /** @type {Prospect | null} */
  #prospect = null;
  #cascading = false;
  #element = find("#table");
  #unsent = find("#unsent");
  #charts = JSON.parse(find("#charts").textContent ?? "");
  #narrator = new Narrator(find("#narration"));
  #prompts = new Prompts({
    undo: () => this.#game?.hand.undo(),
    finish: () => this.#game?.hand.finish(),
    resign: () => this.#live.act("resign"),
    hint: () => this.#hints.ask(),
    acceptHint: () => this.#hints.take(),
    dismissHint: () => this.#hints.dismiss(),
    options: () => this.show(Boolean(this.#game)),
  }, (text) => this.#narrator.say(text));
  /** @type {Hints} */
  #hints;
  #live;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#hints = new Hints(live, (text) => this.#narrator.say(text));
  }

  /** @param {boolean} playing */
  show(playing) {
    const { moves, race } = this.#live;
    const { foreseen, stored } = moves;
    write(this.#unsent, moves.length ? `${count(moves.length, "move")} will be sent.` : "");
    this.#narrator.followLead(this.#live);
    if (!playing || !foreseen || !stored) {
      this.#prompts.close();
      this.#hints.follow(null);
      this.#game?.table.destroy();
      document.documentElement.classList.remove("playing");
      this.#game = this.#prospect = null;
      return;
    }
    const chart = { ...this.#charts[race.variant], worryBack: race.worry_back };
    this.#prospect = new Prospect(foreseen, chart);
    this.#narrator.see(stored.board);
    this.#element.classList.toggle("four-colours", this.#prompts.isOn("four-colours"));
    const { table, hand, partners } = this.#game ??= this.#lay(chart.runs);
    const changed = partners.follow();
    if (changed.length) hand.giveWay(changed);
    hand.autoplays = this.#prompts.isOn("autoplay") && hasAutoplay(this.#live);
    hand.resume();
    this.#hints.follow(table);
  }

  /** @param {boolean} runs */
  #lay(runs) {
    const table = new Table(this.#element);
    const hand = new Hand({
      look: () => this.#cascading ? null : this.#prospect,
      play: (steps, before) => this.#play(table, steps, before),
      picked: (held, prospect) => this.#narrator.picked(held, prospect),
      stuck: ({ pile }, { board }) => {
        table.piles[pile].cards.at(-1)?.shake();
        notify(`The ${cardName(cardsOf(board, pile).at(-1) ?? "")} has nowhere to go.`);
      },
      change: () => this.#draw(table, hand),
    });
    document.documentElement.classList.add("playing");
    watchPointers(table, hand, {
      lifted: (grip) => this.#prospect?.grasp(grip)?.count ?? 1,
      aim: (piles) => {
        const option = hand.aim(piles);
        table.aim(option && this.#prospect && landing(this.#prospect.board, option));
      },
    });
    watchKeys(table, hand, runs, {
      "?": () => this.#prompts.help(),
      h: () => this.#prompts.help(),
      a: () => hand.finish(),
      v: () => {
        const board = this.#prospect?.board;
        table.spread = !table.spread && Boolean(board?.waste.length);
        if (board && table.spread) this.#narrator.say(describePile(board, "w"));
      },
    });
    const partners = new Partners(this.#live, table, (text) => this.#narrator.say(text));
    return { table, hand, partners };
  }

  /** @type {(table: Table, steps: import("../live/moves.js").Step[], before: Prospect) => void} */
  #play(table, steps, { board, game }) {
    const line = steps.map(({ move }) => move);
    const finishes = line.length > 1 && line.length === game?.offers.finish?.length &&
      line.every((move) => move.endsWith("-f"));
    this.#narrator.played(steps, board);
    if (finishes && !reducedMotion.matches) {
      this.#cascading = true;
      this.#prompts.close();
      this.#live.linger(cascade(table, board, line).finally(() => this.#cascading = false));
    }
    this.#live.play(steps);
  }

  /** @type {(table: Table, hand: Hand) => void} */
  #draw(table, hand) {
    const prospect = this.#prospect;
    if (!prospect || this.#cascading) return;
    const { moves } = this.#live;
    const held = hand.holding(prospect);
    table.show(prospect.board, { held, targets: held ? prospect.targets(held) : [] });
    this.#prompts.show(moves.stored?.offers ?? {}, hand.canUndo(prospect));
    this.#element.dataset.seq = String(moves.stored?.seq);
    this.#element.dataset.pending = String(moves.length + hand.waiting);
  }
}
