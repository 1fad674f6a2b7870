/** The page's logic with no page around it. The test stands in for the socket and the timers. */

import { MoveQueue } from "@/games/frontend/live/moves.ts";
import { Hand } from "@/games/frontend/races/play/hand.ts";
import { Choices } from "@/games/frontend/races/play/choices.ts";
import { describeLoss } from "@/games/frontend/races/play/reasons.ts";
import { UndoHistory } from "@/games/frontend/races/play/undo-history.ts";
import { PILES } from "@/games/frontend/table/board.ts";

const PRINT_RULEBOOKS = `
import django
django.setup()
from games.templatetags.races import rulebooks
print(rulebooks())`;
const python = new Deno.Command(Deno.execPath().replace(/deno(?=(\.exe)?$)/, "python"), {
  args: ["-c", PRINT_RULEBOOKS],
  env: { DJANGO_SETTINGS_MODULE: "tests.settings" },
  stderr: "inherit",
});
const RULEBOOKS = JSON.parse(
  />(.*)</.exec(new TextDecoder().decode(python.outputSync().stdout))[1],
);

// Deno would keep it on disk.
Object.defineProperty(globalThis, "localStorage", { value: sessionStorage });

const timers = new Map();
let timersMade = 0;

/** A test that begins with empty storage, and whose timers fire only in `passTime`. */
export function test(name, body) {
  Deno.test(name, () => {
    const { setTimeout, clearTimeout } = globalThis;
    localStorage.clear();
    timers.clear();
    globalThis.setTimeout = (action) => timers.set(++timersMade, action) && timersMade;
    globalThis.clearTimeout = (timer) => timers.delete(timer);
    try {
      body();
    } finally {
      Object.assign(globalThis, { setTimeout, clearTimeout });
    }
  });
}

export function passTime() {
  const due = [...timers.values()];
  timers.clear();
  for (const action of due) action();
}

/** A game whose columns are like "## ## 8H 7C", where ## is face down. The others hold a king. */
export function game(columns, { waste = "", stock = 20, home = [], ...fields } = {}) {
  const cards = (text) => text.split(" ").filter(Boolean);
  const board = {
    columns: [...columns, ...Array(10).fill("KD")].slice(0, 10).map((text) => ({
      hidden: cards(text).filter((card) => card === "##").length,
      cards: cards(text).filter((card) => card !== "##"),
    })),
    foundations: [...home, ...Array(8).fill(0)].slice(0, 8),
    waste: cards(waste),
    stock,
  };
  return { seq: 0, status: "playing", offers: {}, board, ...fields };
}

/** One tab, with its parts joined as the race page joins them. */
export class Page {
  sent = [];
  told = [];
  #settings;

  constructor(first, settings = {}) {
    this.#settings = {
      variant: "emperor",
      undo: "safe",
      worry_back: false,
      target: 104,
      ...settings,
    };
    this.moves = new MoveQueue(
      (message) => this.sent.push(message),
      (loss) => this.told.push(describeLoss(loss)),
    );
    this.hand = new Hand(new UndoHistory("race ada"), {
      look: () => this.#choices(this.moves.foreseen),
      play: (steps) => this.moves.play(steps),
      refused: (reason) => this.told.push(reason),
      picked() {},
      change() {},
    });
    this.moves.switchTo("race", "ada");
    this.connect(first);
  }

  connect(game) {
    this.sent = [];
    this.moves.see(this.#withLegalMoves(game));
    this.moves.connected();
    this.hand.resume();
  }

  cut() {
    this.moves.disconnected();
    this.hand.resume();
  }

  ack(game) {
    this.moves.answered({ type: "ack", game: this.#withLegalMoves(game) });
    this.hand.resume();
  }

  refuse(code, message, game) {
    const delay = this.moves.answered({ type: "error", code, message, game });
    if (delay) this.told.push(delay);
    this.hand.resume();
  }

  /** Each tap is a pile, or "t1x3" for its third card from the top. */
  tap(...taps) {
    for (const tap of taps) this.hand.tap(grip(tap), false);
  }

  doubleTap(tap) {
    for (const double of [false, true]) this.hand.tap(grip(tap), double);
  }

  drag(from, ...over) {
    this.hand.drag(grip(from));
    this.hand.drop(over);
  }

  press(...piles) {
    const count = RULEBOOKS[this.#settings.variant].runs ? Infinity : 1;
    for (const pile of piles) this.hand.tap({ pile, count, loose: true }, true);
  }

  /** The frames sent on this socket: "1 draw", or "2 undo undo". */
  get frames() {
    return this.sent.filter(({ seq }) => seq).map(({ type, seq, move = type, moves = [move] }) =>
      [seq, ...moves].join(" ")
    );
  }

  get board() {
    return this.moves.foreseen.board;
  }

  get choices() {
    return this.#choices(this.moves.foreseen);
  }

  get held() {
    return this.hand.holding(this.choices);
  }

  #choices(foreseen) {
    return new Choices(foreseen, RULEBOOKS[this.#settings.variant], this.#settings);
  }

  /** A browser test holds the rulebook's moves against the server's. */
  #withLegalMoves(game) {
    const choices = this.#choices({ board: game.board, whole: true, game: null });
    const legal = PILES.flatMap((pile) => choices.options(pile)).flatMap(({ line }) => line ?? []);
    return { ...game, legal: [...legal, ...game.legal ?? []] };
  }
}

function grip(tap) {
  const [pile, count = 1] = tap.split("x");
  return { pile, count: Number(count) };
}
