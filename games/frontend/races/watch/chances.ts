/** Who is about to break through. It is read from the standings and boards that a spectator is sent. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { cardsOf, COLUMNS, emptyColumns, FOUNDATION_SUITS, RANKS } from "../../table/board.ts";

/** The most exciting first. */
const KINDS = ["near", "run", "home", "column"] as const;

export interface Chance {
  kind: typeof KINDS[number];
  words: string;
}

/** Cards from the line, and fewer in a very short sprint. */
const NEAR = 5;
/** Fewer cards than these are an ordinary move. */
const [RUN, AT_ONCE] = [3, 2];
/** So long a run waits for its next card, and an empty column is news. */
const FRESH_MS = 10_000;

/** How many cards can go home one after another. It stops at any that is masked or face down. */
export function cardsReady(board: Api.Board) {
  const heights = [...board.foundations];
  const piles = ["w", ...COLUMNS].map((pile) => [...cardsOf(board, pile)]);
  const homeOf = (pile: string[]) =>
    heights.findIndex((height, index) => RANKS[height] + FOUNDATION_SUITS[index] === pile.at(-1));
  for (let count = 0;; count++) {
    const pile = piles.find((one) => homeOf(one) >= 0);
    if (!pile) return count;
    heights[homeOf(pile)] += 1;
    pile.pop();
  }
}

/** What is remembered of a game. */
interface Form {
  best: number;
  run: number;
  gainedAt: number;
  board?: Api.Board;
  ready: number;
  openedAt: number;
}

export class Chances {
  #forms = new Map<string, Form>();

  /** Takes a game as it is `now`. `board` is absent unless it is being kept up to date. */
  follow(row: Api.Standing, board: Api.Board | undefined, target: number, now: number) {
    const { player, best, score, status, stuck } = row;
    const form = this.#forms.get(player) ??
      { best, run: 0, gainedAt: -Infinity, ready: 0, openedAt: -Infinity };
    this.#forms.set(player, form);
    if (now - form.gainedAt > FRESH_MS || score < best) form.run = 0;
    if (best > form.best) {
      form.run += best - form.best;
      form.gainedAt = now;
    }
    form.best = best;
    if (board !== form.board) {
      const opened = board && form.board ? emptyColumns(board) - emptyColumns(form.board) : 0;
      if (opened) form.openedAt = opened > 0 ? now : -Infinity;
      form.ready = board ? cardsReady(board) : 0;
      form.board = board;
    }
    return status === "playing" && !stuck ? chanceOf(form, target - score, target, now) : undefined;
  }
}

function chanceOf(form: Form, toGo: number, target: number, now: number): Chance | undefined {
  const { run, ready, openedAt } = form;
  if (ready >= toGo) return { kind: "near", words: gettext("Can finish now") };
  if (toGo <= Math.min(NEAR, Math.ceil(target / 4))) {
    return { kind: "near", words: ngettext("%(count)s to go", "%(count)s to go", toGo) };
  }
  if (run >= RUN) {
    return { kind: "run", words: ngettext("%(count)s in a row", "%(count)s in a row", run) };
  }
  if (ready >= AT_ONCE) {
    const words = ngettext("%(count)s can go home", "%(count)s can go home", ready);
    return { kind: "home", words };
  }
  if (now - openedAt <= FRESH_MS) return { kind: "column", words: gettext("Column open") };
}

/** The most exciting first, and last those with no chance. Equals keep their order. */
export function byChance(rows: Api.Standing[], chances: Map<string, Chance>) {
  function rankOf({ player }: Api.Standing) {
    const chance = chances.get(player);
    return chance ? KINDS.indexOf(chance.kind) : KINDS.length;
  }
  return [...rows].sort((a, b) => rankOf(a) - rankOf(b));
}
