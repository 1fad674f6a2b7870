/** The reader's own table, with all the ways to play on it. It is on the page only while they play. */

import { find, readJson } from "@/emperor_site/frontend/dom.ts";
import { notify, withdraw } from "../../common/notice.ts";
import { Hints } from "@/games/features/learning/frontend/hints.ts";
import { startOver } from "@/games/features/reviews/frontend/practice.ts";
import { PILES, preview } from "../../table/board.ts";
import { reducedMotion } from "../../table/cards.ts";
import { Table } from "../../table/table.ts";
import { describePile } from "../../table/words.ts";
import { Choices } from "./choices.ts";
import { Hand } from "./hand.ts";
import { watchKeys } from "./keyboard.ts";
import { Narrator } from "./narrator.ts";
import { hasAutoplay, Partners } from "./partners.ts";
import { watchPointers } from "./pointer.ts";
import { Prompts } from "./prompts.ts";
import { describeLoss, whyOver } from "./reasons.ts";
import { Status } from "./status.ts";
import { Trail } from "./trail.ts";
import type { LiveRace } from "../../live/race.ts";
import type { Step } from "../../live/moves.ts";

const CARD_MS = 60;
const LONGEST_MS = 1800;
const LAST_LOOK_MS = 600;

export class OwnTable {
  #game: { table: Table; hand: Hand; partners: Partners } | null = null;
  #choices: Choices | null = null;
  #cascading = false;
  /** The last reason given. It must not seem to be about a later gesture that is carried out. */
  #refusal = "";
  #element = find("#table");
  #rulebooks = readJson("rulebooks");
  #narrator = new Narrator(find("#narration"));
  #prompts = new Prompts({
    undo: () => this.#game?.hand.undo(),
    finish: () => this.#game?.hand.finish(),
    restart: () => {
      const { code, head_start } = this.#live.race;
      if (head_start === null) this.#game?.hand.restart();
      else startOver(code);
    },
    resign: () => {
      this.#game?.hand.giveUp();
      this.#live.stop();
    },
    hint: () => {
      this.#hints ??= new Hints(this.#live, (text) => this.#narrator.say(text));
      this.#hints.follow(this.#game?.table ?? null);
      this.#hints.ask();
    },
    acceptHint: () => this.#hints?.take(),
    dismissHint: () => this.#hints?.dismiss(),
    options: () => this.show(Boolean(this.#game)),
  }, (text) => this.#narrator.say(text));
  #hints: Hints | null = null;
  #way: { name: string; trail: Trail } | null = null;
  #status;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    this.#status = new Status(live.race.code);
    live.onLoss = (loss) => {
      this.#trail.forget();
      if (!loss.moves && !loss.stop) return;
      this.#game?.hand.giveWay(PILES);
      this.#status.lost(describeLoss(loss));
    };
  }

  show(playing: boolean) {
    const { moves, race, seat } = this.#live;
    const { foreseen, stored } = moves;
    for (const option of ["hide-clock", "stock-left"]) {
      document.body.classList.toggle(option, this.#prompts.isOn(option));
    }
    if (!playing || !foreseen || !stored) {
      if (stored && stored.status !== "playing") this.#trail.forget();
      this.#status.show(moves, 0);
      this.#prompts.close();
      withdraw(this.#refusal);
      this.#hints?.follow(null);
      this.#game?.hand.empty();
      this.#game?.table.destroy();
      document.documentElement.classList.remove("playing");
      this.#game = this.#choices = null;
      return;
    }
    const rulebook = this.#rulebooks[race.variant];
    this.#choices = new Choices(foreseen, rulebook, race);
    this.#prompts.showStakes(Math.max(seat?.best ?? 0, foreseen.peak), race.standings);
    this.#narrator.see(stored.board);
    this.#element.classList.toggle("four-colours", this.#prompts.isOn("four-colours"));
    const { table, hand, partners } = this.#game ??= this.#lay(rulebook.runs);
    const changed = partners.follow();
    if (changed.length) hand.giveWay(changed);
    hand.autoplays = this.#prompts.isOn("autoplay") && hasAutoplay(this.#live);
    hand.oneTap = this.#prompts.isOn("one-tap");
    table.stockLeft = this.#prompts.isOn("stock-left");
    hand.resume();
    this.#hints?.follow(table);
  }

  /** The table, while the reader plays on it. */
  get inPlay() {
    const [table, choices] = [this.#game?.table, this.#choices];
    return table && choices ? { table, choices, autoplays: this.#prompts.isOn("autoplay") } : null;
  }

  /** That of whoever the reader is now, since they may sign in as someone else. */
  get #trail() {
    const name = `${this.#live.race.code} ${this.#live.you}`;
    if (this.#way?.name !== name) this.#way = { name, trail: new Trail(name) };
    return this.#way.trail;
  }

  #lay(runs: boolean) {
    const table = new Table(this.#element);
    const hand = new Hand(this.#trail, {
      look: () => this.#cascading ? null : this.#choices,
      play: (steps, before) => this.#play(table, steps, before),
      picked: (held, choices) => this.#narrator.picked(held, choices),
      refused: (reason, grip) => {
        if (grip) table.shake(grip);
        notify(this.#refusal = reason);
      },
      change: () => this.#draw(table, hand),
    });
    document.documentElement.classList.add("playing");
    watchPointers(table, hand, () => this.#choices);
    watchKeys(table, hand, runs, {
      "?": () => this.#prompts.help(),
      h: () => this.#prompts.help(),
      a: () => hand.finish(),
      v: () => {
        if (!this.#choices) return;
        const { board, rulebook } = this.#choices;
        if (!board.waste.length) return notify(rulebook.reasons.empty.w);
        table.spread = true;
        this.#narrator.say(describePile(board, "w"));
      },
    });
    const partners = new Partners(this.#live, table, (text) => this.#narrator.say(text));
    return { table, hand, partners };
  }

  #play(table: Table, steps: Step[], { board, game }: Choices) {
    const line = steps.map(({ move }) => move);
    const finishes = line.length > 1 && line.length === game?.offers.finish?.length &&
      line.every((move) => move.endsWith("-f"));
    this.#narrator.played(steps, board);
    if (!steps[0].automatic) {
      table.spread = false;
      withdraw(this.#refusal);
    }
    if (finishes && !reducedMotion.matches) {
      this.#cascading = true;
      this.#prompts.close();
      this.#live.linger(cascade(table, board, line).finally(() => this.#cascading = false));
    }
    this.#live.play(steps);
  }

  #draw(table: Table, hand: Hand) {
    const choices = this.#choices;
    if (!choices || this.#cascading) return;
    const { moves } = this.#live;
    const held = hand.holding(choices);
    table.show(choices.board, { held, targets: held ? choices.targets(held) : [] });
    const offers = whyOver(choices) ? {} : moves.stored?.offers ?? {};
    this.#prompts.show(offers, hand.canUndo(choices), choices.stopped);
    this.#status.show(moves, hand.waiting);
    this.#element.classList.toggle("stopped", choices.stopped);
    this.#element.dataset.seq = String(moves.stored?.seq);
    this.#element.dataset.pending = String(moves.length + Number(moves.stopping) + hand.waiting);
  }
}

/** The last cards going home, one after another, although their moves were all sent at once. */
async function cascade(table: Table, board: Api.Board, line: string[]): Promise<void> {
  const start = performance.now();
  const pace = Math.min(CARD_MS, LONGEST_MS / line.length);
  for (const [index, move] of line.entries()) {
    await pause(start + index * pace - performance.now());
    table.show(board = preview(board, move) ?? board);
  }
  await pause(LAST_LOOK_MS);
}

const pause = (milliseconds: number) =>
  milliseconds > 0 ? new Promise((resolve) => setTimeout(resolve, milliseconds)) : null;
