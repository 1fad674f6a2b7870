/**
 * The player's hand: what is picked up, and which moves each gesture means. A gesture that depends
 * on something that only the server knows waits for it, and later ones wait behind it, so a slow
 * link never changes what they mean.
 */

import { cardsOf, COLUMNS, formatShift, isColumn, isFoundation } from "../table/board.js";
import { asTarget } from "./prospect.js";
import { Trail } from "./trail.js";

/** @typedef {import("../table/board.js").Grip} Grip */
/** @typedef {import("./prospect.js").Prospect} Prospect */

/**
 * @typedef {object} HandHandlers
 * @property {() => Prospect | null} look
 * @property {(steps: import("../live/moves.js").Step[], before: Prospect) => void} play
 * @property {(held: Grip, prospect: Prospect) => void} picked
 * @property {(held: Grip, prospect: Prospect) => void} stuck These cards have nowhere to go.
 * @property {() => void} change
 */

const WAIT = Symbol("wait");
/** Quicker than anyone reacts: a double tap this soon was aimed at the card that autoplay took. */
const TOO_SOON_MS = 250;

/** @typedef {(prospect: Prospect) => typeof WAIT | void} Gesture */

/** @param {string} pile */
const takesCards = (pile) => isColumn(pile) || isFoundation(pile);

export class Hand {
  autoplays = false;
  /** @type {(Grip & {size: number, late: boolean}) | null} With the size of its pile. */
  #held = null;
  /** @type {(Grip & {size?: number}) | null} Its size is known after the gestures before it. */
  #dragged = null;
  #pressing = false;
  /** @type {Gesture[]} */
  #waiting = [];
  #running = false;
  #autoplayed = { piles: [""], at: 0 };
  #trail = new Trail();
  #handlers;

  /** @param {HandHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** How many gestures wait for the server. */
  get waiting() {
    return this.#waiting.length;
  }

  /** @param {Prospect} prospect */
  holding(prospect) {
    const grip = this.#dragged ?? this.#held;
    return grip && prospect.grasp(grip);
  }

  /** @param {Prospect} prospect */
  canUndo(prospect) {
    return prospect.game?.legal.includes("undo") ?? this.#trail.leadsBackFrom(prospect);
  }

  /** @param {boolean} pressing Autoplay takes no card from under a finger. */
  press(pressing) {
    this.#pressing = pressing;
    this.resume();
  }

  /**
   * Draws, picks cards up or puts them down.
   * @param {Grip | null} grip What was tapped, or null for the bare table.
   * @param {boolean} double Whether a second tap on the held cards sends them to their best place.
   */
  tap(grip, double) {
    this.#queue((prospect) => {
      const held = this.#held;
      if (!grip) return this.#letGo();
      const { pile } = grip;
      if (pile === "stock") {
        return prospect.board.stock ? this.#play(prospect, ["draw"]) : this.#ask(prospect, "draw");
      }
      if (held?.pile === pile) {
        if (double) return held.late ? this.#letGo() : this.#send(prospect, held);
        const same = prospect.grasp(grip)?.count === prospect.grasp(held)?.count;
        return same ? this.#letGo() : this.#pick(prospect, grip);
      }
      if (!held || !takesCards(pile)) return this.#pick(prospect, grip);
      if (!prospect.knows(held.pile) || !prospect.knows(pile)) return WAIT;
      const changesMind = !prospect.towards(held, pile) &&
        (prospect.options(pile).length || (isColumn(pile) && !prospect.options(held.pile).length));
      return changesMind ? this.#pick(prospect, grip) : this.#put(prospect, held, [pile]);
    });
  }

  /** @param {Grip} grip Goes to its best place. */
  send(grip) {
    this.#queue((prospect) => this.#send(prospect, grip));
  }

  /** @param {string} pile Its top card goes to a foundation, unless another is held. */
  sendHome(pile) {
    this.#queue((prospect) => this.#put(prospect, this.#held ?? { pile, count: 1 }, ["f1"]));
  }

  /** @param {number} more How many more cards of the run to hold, or fewer. */
  regrip(more) {
    this.#queue((prospect) => {
      const held = this.#held && prospect.grasp(this.#held);
      if (!held) return;
      const options = prospect.options(held.pile);
      if (options.some(({ line }) => !line)) return WAIT;
      const counts = options.map(({ count }) => count);
      const beyond = counts.filter((count) => (count - held.count) * more > 0);
      const [count = held.count] = beyond.sort((a, b) => (a - b) * more);
      this.#pick(prospect, { ...held, count });
    });
  }

  /** @param {Grip | null} grip What is being dragged, or null when that is called off. */
  drag(grip) {
    const dragged = this.#dragged = grip && { ...grip };
    if (!dragged) return this.resume();
    this.#queue(({ board }) => {
      Object.assign(dragged, { size: cardsOf(board, dragged.pile).length });
    });
  }

  /** @param {string[]} piles Those under the dragged cards, most overlapped first. */
  drop(piles) {
    const grip = this.#dragged;
    this.#dragged = null;
    this.#queue((prospect) => {
      const others = grip ? destinations(grip, piles) : [];
      return grip && others.length ? this.#put(prospect, grip, others) : this.#letGo();
    });
  }

  /** @param {string[]} piles The one of them that `drop` would choose now, if any. */
  aim(piles) {
    const prospect = this.#handlers.look();
    const grip = this.#dragged;
    if (!prospect || !grip) return;
    return destinations(grip, piles).map((pile) => prospect.towards(grip, pile)).find(Boolean);
  }

  undo() {
    this.#queue((prospect) => {
      const foreseen = this.#trail.leadsBackFrom(prospect);
      if (!foreseen && !prospect.game) return WAIT;
      if (!this.canUndo(prospect)) return this.#ask(prospect, "undo");
      this.#letGo();
      this.#handlers.play(foreseen ? this.#trail.retrace() : [{ move: "undo" }], prospect);
    });
  }

  /** Plays the game out, if the server offers to. */
  finish() {
    this.#queue((prospect) => {
      if (!prospect.game) return WAIT;
      const { finish } = prospect.game.offers;
      if (finish) this.#play(prospect, finish);
    });
  }

  /** @param {string[]} piles Those that someone else at the board has just changed. */
  giveWay(piles) {
    this.#trail = new Trail();
    this.#forsake(({ pile }) => piles.includes(pile));
  }

  /** Makes the gestures that need wait no longer. Autoplay's turn comes only after them all. */
  resume() {
    if (this.#running) return;
    this.#running = true;
    try {
      let prospect;
      while ((prospect = this.#handlers.look())?.whole) {
        const { board } = prospect;
        this.#forsake(({ pile, size }) =>
          size !== undefined && size !== cardsOf(board, pile).length
        );
        if (!this.#waiting.length) this.#autoplay(prospect);
        if (!this.#waiting.length || this.#waiting[0](prospect) === WAIT) break;
        this.#waiting.shift();
      }
    } finally {
      this.#running = false;
    }
    this.#handlers.change();
  }

  /** @param {Gesture} gesture */
  #queue(gesture) {
    this.#waiting.push(gesture);
    this.resume();
  }

  /** @param {Prospect} prospect */
  #autoplay(prospect) {
    const line = prospect.game?.offers.autoplay;
    if (!line || !this.autoplays || this.#held || this.#dragged || this.#pressing) return;
    this.#autoplayed = { piles: line.map((move) => move.split("-")[0]), at: performance.now() };
    this.#play(prospect, line, true);
  }

  #letGo() {
    this.#held = null;
  }

  /** @param {(grip: Grip & {size?: number}) => boolean} changed If so, it is not the card meant. */
  #forsake(changed) {
    if (this.#dragged && changed(this.#dragged)) this.#dragged = this.#held = null;
    if (this.#held && changed(this.#held)) this.#letGo();
  }

  /** @type {(prospect: Prospect, grip: Grip) => void} */
  #pick(prospect, grip) {
    const held = prospect.grasp(grip);
    const { piles, at } = this.#autoplayed;
    const late = piles.includes(grip.pile) && performance.now() - at < TOO_SOON_MS;
    this.#held = held && { ...grip, size: cardsOf(prospect.board, grip.pile).length, late };
    if (held) this.#handlers.picked(held, prospect);
  }

  /** @type {(prospect: Prospect, grip: Grip, piles: string[]) => typeof WAIT | void} */
  #put(prospect, grip, piles) {
    const held = prospect.grasp(grip);
    if (!held) return this.#letGo();
    for (const pile of piles) {
      if (!prospect.knows(grip.pile) || !prospect.knows(pile)) return WAIT;
      const option = prospect.towards(grip, pile);
      if (option) return option.line ? this.#play(prospect, option.line) : WAIT;
    }
    const to = asTarget(piles[0]);
    this.#ask(prospect, formatShift({ from: grip.pile, to, count: to === "f" ? 1 : held.count }));
  }

  /** @type {(prospect: Prospect, grip: Grip) => typeof WAIT | void} */
  #send(prospect, grip) {
    const held = prospect.grasp(grip);
    if (!held) return this.#letGo();
    const best = prospect.best(held);
    // A card that is still turning may be a better place than none, or than an empty column.
    const builds = best && (best.to === "f" || cardsOf(prospect.board, best.to).length);
    if (!builds && ![held.pile, ...COLUMNS].every((pile) => prospect.knows(pile))) return WAIT;
    if (best) return best.line ? this.#play(prospect, best.line) : WAIT;
    this.#letGo();
    this.#handlers.stuck(held, prospect);
  }

  /** @type {(prospect: Prospect, line: string[], automatic?: boolean) => void} */
  #play(prospect, line, automatic) {
    this.#letGo();
    this.#trail.extend(prospect, line);
    this.#handlers.play(line.map((move) => ({ move, automatic })), prospect);
  }

  /**
   * A move that is not open is sent all the same, so that the server can say why.
   * @type {(prospect: Prospect, move: string) => void}
   */
  #ask(prospect, move) {
    this.#letGo();
    this.#handlers.play([{ move, doubted: true }], prospect);
  }
}

/**
 * Cards that are dropped mostly on their own pile go back to it.
 * @type {(grip: Grip, piles: string[]) => string[]}
 */
const destinations = ({ pile: own }, piles) =>
  piles[0] === own ? [] : piles.filter((pile) => pile !== own && takesCards(pile));
