/**
 * The player's hand: what is picked up, and which moves each gesture means. A gesture is made whole,
 * or refused with a reason. One that depends on something that only the server knows waits for it,
 * and later ones wait behind it, so a slow link never changes what they mean. They do not wait
 * long, nor while the line is down: by then the player no longer expects them.
 */

import { cardsOf, COLUMNS, isColumn, isFoundation, parseShift } from "../../table/board.ts";
import * as reasons from "./reasons.ts";
import type { Grip } from "../../table/board.ts";
import type { Choices } from "./choices.ts";
import type { Step } from "../../live/moves.ts";
import type { UndoHistory } from "./undo-history.ts";

export interface HandHandlers {
  /** Null while the table takes no gestures. */
  look: () => Choices | null;
  play: (steps: Step[], before: Choices) => void;
  picked: (held: Grip, choices: Choices) => void;
  refused: (reason: string, grip?: Grip) => void;
  change: () => void;
}

const WAIT = Symbol("wait");
const LONGEST_WAIT_MS = 3000;
/** Quicker than anyone reacts: a double tap this soon was aimed at the card that autoplay took. */
const TOO_SOON_MS = 250;

type Gesture = (choices: Choices) => typeof WAIT | void;

export class Hand {
  autoplays = false;
  /** Whether a tap sends a card to its best place, and does not pick it up. */
  oneTap = false;
  /** With the size of its pile. */
  #held: (Grip & { size: number; late: boolean }) | null = null;
  /** Its size is known after the gestures before it. */
  #dragged: (Grip & { size?: number }) | null = null;
  #pressing = false;
  /** For the second half of a double tap. */
  #lastTap: { pile: string; was: "refused" | "let go" | "sent" } | null = null;
  /** The start of a drag does not count. */
  #waiting: { gesture: Gesture; counts: boolean }[] = [];
  #waitTimer = 0;
  #running = false;
  #autoplayed = { piles: [""], at: 0 };
  #history;
  #handlers;

  constructor(history: UndoHistory, handlers: HandHandlers) {
    this.#history = history;
    this.#handlers = handlers;
  }

  /** How many gestures wait for the server. */
  get waiting() {
    return this.#waiting.filter(({ counts }) => counts).length;
  }

  holding(choices: Choices) {
    const grip = this.#dragged ?? this.#held;
    return grip && choices.grasp(grip);
  }

  canUndo(choices: Choices) {
    return !reasons.whyOver(choices) && Boolean(this.#history.back(choices)?.length);
  }

  canRedo(choices: Choices) {
    return !reasons.whyOver(choices) && Boolean(this.#history.forward(choices));
  }

  /** @param pressing Autoplay takes no card from under a finger. */
  press(pressing: boolean) {
    this.#pressing = pressing;
    this.resume();
  }

  /**
   * Draws, picks cards up or puts them down.
   * @param grip What was tapped, or null for the bare table.
   * @param double Whether a second tap on the same cards sends them to their best place.
   */
  tap(grip: Grip | null, double: boolean) {
    if (!grip) return this.#queue(() => this.#letGo(), false);
    const meant = this.#mark(grip);
    const { pile } = grip;
    this.#queue((choices) => {
      const held = this.#held;
      const first = double && !grip.loose && this.#lastTap?.pile === pile && this.#lastTap.was;
      const tapped = meant(choices);
      if (first === "let go") return this.#send(choices, tapped);
      this.#lastTap = null;
      if (pile === "stock") {
        const { board, rulebook } = choices;
        return board.stock
          ? this.#play(choices, ["draw"])
          : this.#refuse(rulebook.reasons.no_redeal);
      }
      // The reason is on show, and picking this pile up would make the next tap a move.
      if (first === "refused") return;
      // A double tap, made from habit, must not send the next card as well.
      if (first === "sent") return;
      if (!held && this.oneTap && !grip.loose && !isFoundation(pile)) {
        if (this.#send(choices, tapped) === WAIT) return WAIT;
        this.#lastTap = { pile, was: "sent" };
        return;
      }
      if (!held) return this.#pick(choices, tapped);
      if (held.pile !== pile) {
        const outcome = this.#put(choices, held, [pile]);
        if (outcome === WAIT) return WAIT;
        if (!outcome) this.#lastTap = { pile, was: "refused" };
      } else if (!grip.loose && choices.grasp(tapped)?.count !== choices.grasp(held)?.count) {
        return this.#pick(choices, tapped);
      } else if (double) {
        if (held.late) return this.#refuse(reasons.AUTOPLAYED);
        return this.#send(choices, grip.loose ? held : tapped);
      } else {
        this.#letGo();
        this.#lastTap = { pile, was: "let go" };
      }
    });
  }

  /** @param grip Goes to its best place. */
  send(grip: Grip) {
    const meant = this.#mark(grip);
    this.#queue((choices) => this.#send(choices, meant(choices)));
  }

  /** @param pile Its top card goes to a foundation, unless another is held. */
  sendHome(pile: string) {
    this.#queue((choices) => {
      if (!this.#held && pile === "stock") return this.#refuse(reasons.NOTHING_HELD);
      if (this.#put(choices, this.#held ?? { pile, count: 1 }, ["f1"]) === WAIT) return WAIT;
    });
  }

  /** @param more How many more cards of the run to hold, or fewer. */
  regrip(more: number) {
    this.#queue((choices) => {
      const held = this.#held && choices.grasp(this.#held);
      if (!held) return this.#refuse(reasons.NOTHING_HELD);
      if (!choices.knows(held.pile)) return WAIT;
      const grip = { pile: held.pile, count: Math.max(1, held.count + more) };
      if (choices.grasp(grip)) this.#pick(choices, grip);
      else this.#handlers.refused(reasons.whyNotLift(choices, grip), grip);
    });
  }

  /** @param grip What is being dragged, or null when that is called off. */
  drag(grip: Grip | null) {
    const dragged = this.#dragged = grip && { ...grip };
    if (!grip || !dragged) return this.resume();
    const meant = this.#mark(grip);
    this.#queue((choices) => {
      Object.assign(dragged, meant(choices), { size: cardsOf(choices.board, grip.pile).length });
    }, false);
  }

  /** @param piles Those under the dragged cards, most overlapped first. */
  drop(piles: string[]) {
    const grip = this.#dragged;
    this.#dragged = null;
    if (!grip) return this.resume();
    this.#queue((choices) => {
      if (this.#put(choices, grip, destinations(grip, piles)) === WAIT) return WAIT;
    });
  }

  /** @param piles The one of them that `drop` would choose now, if any. */
  aim(piles: string[]) {
    const choices = this.#handlers.look();
    const held = choices && this.#dragged && choices.grasp(this.#dragged);
    if (!held) return;
    return destinations(held, piles).map((pile) => choices.towards(held, pile)).find(Boolean);
  }

  undo() {
    this.#queue((choices) => {
      const undos = this.#history.back(choices);
      if (!undos) return WAIT;
      if (!undos.length) return this.#refuse(reasons.whyNotUndo(choices));
      if (choices.offline && !undos[0].undoes) return WAIT;
      this.#letGo();
      this.#history.shorten(choices, undos);
      this.#handlers.play(undos, choices);
    });
  }

  /** To the server, these are ordinary moves. */
  redo() {
    this.#queue((choices) => {
      const line = this.#history.forward(choices);
      if (!line) return this.#refuse(reasons.NOTHING_TO_REDO);
      const shifts = line.flatMap((move) => parseShift(move) ?? []);
      const piles = shifts.flatMap(({ from, to }) => isColumn(to) ? [from, to] : [from]);
      return piles.every((pile) => choices.knows(pile)) ? this.#play(choices, line) : WAIT;
    });
  }

  restart() {
    this.#queue((choices) => {
      if (choices.offline || !choices.game) return WAIT;
      if (!choices.game.legal.includes("restart")) {
        return this.#refuse(choices.rulebook.reasons.as_dealt);
      }
      this.#letGo();
      this.#history.forget();
      this.#handlers.play([{ move: "restart" }], choices);
    });
  }

  /** Plays the game out, if the server offers to. */
  finish() {
    this.#queue((choices) => {
      if (!choices.game) return WAIT;
      const { finish } = choices.game.offers;
      return finish ? this.#play(choices, finish) : this.#refuse(reasons.NO_FINISH);
    });
  }

  /** @param piles Those that someone else has just changed. */
  giveWay(piles: string[]) {
    const grips = [this.#held, this.#dragged];
    if (!this.waiting && !grips.some((grip) => grip && piles.includes(grip.pile))) return;
    this.empty();
    this.#handlers.refused(reasons.CHANGED);
  }

  /** Refuses the gestures that wait, and lets go. */
  giveUp() {
    const { waiting } = this;
    const wasDragging = this.#dragged;
    this.empty();
    if (waiting || wasDragging) this.#handlers.refused(reasons.unanswered(waiting || 1));
  }

  /** Forgets the gestures that wait, and lets go. */
  empty() {
    this.#waiting = [];
    this.#held = this.#dragged = this.#lastTap = null;
    this.#stopWaiting();
  }

  /** Makes the gestures that need wait no longer. Autoplay's turn comes only after them all. */
  resume() {
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.#makeNext()) this.#stopWaiting();
    } finally {
      this.#running = false;
    }
    this.#handlers.change();
  }

  /** @returns Whether a gesture was made. */
  #makeNext(): boolean {
    const choices = this.#handlers.look();
    const over = choices && reasons.whyOver(choices);
    if (!choices || over) {
      if (over && this.#waiting.length) this.#handlers.refused(over);
      this.empty();
      return false;
    }
    const [next] = this.#waiting;
    if (choices.whole) {
      this.#dropStaleGrips(choices);
      if (!next) this.#autoplay(choices);
    }
    if (!next) return false;
    if (choices.whole && next.gesture(choices) !== WAIT) {
      this.#waiting.shift();
      return true;
    }
    if (choices.offline) this.giveUp();
    else {
      this.#waitTimer ||= setTimeout(() => {
        this.giveUp();
        this.resume();
      }, LONGEST_WAIT_MS);
    }
    return false;
  }

  #stopWaiting() {
    clearTimeout(this.#waitTimer);
    this.#waitTimer = 0;
  }

  #queue(gesture: Gesture, counts: boolean = true) {
    this.#waiting.push({ gesture, counts });
    this.resume();
  }

  /**
   * Gestures that wait may change the pile first. A grip on its top card means whichever is on top
   * by then, and a deeper one means the card that was touched.
   */
  #mark(grip: Grip): (choices: Choices) => Grip {
    const seen = this.#handlers.look();
    if (!seen || grip.count === 1) return () => grip;
    const below = cardsOf(seen.board, grip.pile).length - grip.count;
    return ({ board }) => ({ ...grip, count: cardsOf(board, grip.pile).length - below });
  }

  #autoplay(choices: Choices) {
    const line = choices.game?.offers.autoplay;
    if (!line || !this.autoplays || this.#held || this.#dragged || this.#pressing) return;
    this.#autoplayed = { piles: line.map((move) => move.split("-")[0]), at: performance.now() };
    this.#play(choices, line, true);
  }

  #letGo() {
    this.#held = this.#lastTap = null;
  }

  #refuse(reason: string, grip?: Grip) {
    this.#letGo();
    this.#handlers.refused(reason, grip);
  }

  /** @param choices If a grip's pile has changed, it is not on the card meant. */
  #dropStaleGrips({ board }: Choices) {
    const changed = (grip: (Grip & { size?: number }) | null) =>
      grip?.size !== undefined && grip.size !== cardsOf(board, grip.pile).length;
    if (changed(this.#dragged)) this.#dragged = this.#held = null;
    if (changed(this.#held)) this.#letGo();
  }

  #pick(choices: Choices, grip: Grip): typeof WAIT | void {
    const held = choices.grasp(grip);
    if (!held) return this.#refuse(reasons.whyNotLift(choices, grip), grip);
    if (choices.offline && !choices.knows(grip.pile)) return WAIT;
    const late = this.#isLate(grip);
    this.#held = { ...grip, size: cardsOf(choices.board, grip.pile).length, late };
    this.#handlers.picked(held, choices);
  }

  #isLate({ pile }: Grip) {
    const { piles, at } = this.#autoplayed;
    return piles.includes(pile) && performance.now() - at < TOO_SOON_MS;
  }

  /** Onto the first of the piles that takes the cards. With no piles, they go back. */
  #put(choices: Choices, grip: Grip, piles: string[]): typeof WAIT | true | void {
    const held = choices.grasp(grip);
    if (!held) return this.#refuse(reasons.whyNotLift(choices, grip), grip);
    if (!piles.length) return this.#letGo();
    for (const pile of piles) {
      if (!choices.knows(grip.pile) || (isColumn(pile) && !choices.knows(pile))) return WAIT;
      const option = choices.towards(held, pile);
      if (!option) continue;
      if (!option.line) return WAIT;
      this.#play(choices, option.line);
      return true;
    }
    this.#refuse(reasons.whyNotPut(choices, held, piles[0]), held);
  }

  #send(choices: Choices, grip: Grip): typeof WAIT | void {
    const held = choices.grasp(grip);
    if (!held) return this.#refuse(reasons.whyNotLift(choices, grip), grip);
    const best = choices.best(held);
    // A card that is still turning may be a better place than none, or than an empty column.
    const settled = best && (choices.offline || best.to === "f" ||
      cardsOf(choices.board, best.to).length);
    if (!settled && ![held.pile, ...COLUMNS].every((pile) => choices.knows(pile))) return WAIT;
    if (best) return best.line ? this.#play(choices, best.line) : WAIT;
    this.#refuse(reasons.whyStuck(choices, held), held);
  }

  #play(choices: Choices, line: string[], automatic?: boolean) {
    this.#letGo();
    this.#history.extend(choices, line);
    this.#handlers.play(line.map((move) => ({ move, automatic })), choices);
  }
}

/** Cards that are dropped mostly on their own pile go back to it. */
const destinations = ({ pile: own }: Grip, piles: string[]): string[] =>
  piles[0] === own ? [] : piles.filter((pile) => pile !== own);
