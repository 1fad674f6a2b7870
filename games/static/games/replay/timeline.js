/** A finished race, at any moment of its clock. */

import { boardsAlong } from "./steps.js";

/** @typedef {import("../live/types.js").Board} Board */
/** @typedef {import("../live/types.js").Standing} Standing */
/** @typedef {{board: Board, games: Record<string, import("./steps.js").Step[]>}} Log */
/** @typedef {{ms: number, board: Board, score: number, best: number, best_ms: number}} Moment */

export class Timeline {
  /**
   * @param {Log} log
   * @param {Standing[]} standings The final ones.
   */
  constructor({ board, games }, standings) {
    this.games = standings.map((row) => ({ row, moments: momentsOf(board, games[row.player]) }));
    const times = this.games.flatMap(({ moments }) => moments.map(({ ms }) => ms));
    /** The start, and each time at which anyone moved. */
    this.times = [...new Set(times)].sort((a, b) => a - b);
    this.end = this.times[this.times.length - 1];
  }

  /** @param {number} ms */
  at(ms) {
    const games = this.games.map(({ row, moments }) => {
      const index = moments.findLastIndex((moment) => moment.ms <= ms);
      // The log does not tell when someone stopped, or ran out of time.
      const byItsLastMove = ["won", "lost"].includes(row.status) && index === moments.length - 1;
      const status = byItsLastMove || ms >= this.end ? row.status : "playing";
      return { ...row, ...moments[index], status };
    });
    const ranked = games.filter(({ place }) => place).sort(byProgress);
    const rows = ranked.map((game) => {
      const place = 1 + ranked.findIndex((other) => byProgress(other, game) === 0);
      return { ...game, place };
    });
    return {
      rows: [...rows, ...games.filter(({ place }) => !place)],
      boards: Object.fromEntries(games.map(({ player, board }) => [player, board])),
    };
  }

  /** @param {number} ms */
  after(ms) {
    return this.times.find((time) => time > ms) ?? this.end;
  }

  /** @param {number} ms */
  before(ms) {
    return this.times.findLast((time) => time < ms) ?? 0;
  }
}

/** @type {(a: Moment, b: Moment) => number} */
const byProgress = (a, b) => b.best - a.best || a.best_ms - b.best_ms;

/** @type {(dealt: Board, steps: import("./steps.js").Step[]) => Moment[]} */
function momentsOf(dealt, steps) {
  let record = { best: 0, best_ms: 0 };
  return boardsAlong(dealt, steps).map((board, index) => {
    const ms = steps[index - 1]?.ms ?? 0;
    const score = board.foundations.reduce((sum, height) => sum + height);
    if (score > record.best) record = { best: score, best_ms: ms };
    return { ms, board, score, ...record };
  });
}
