/** A finished race, at any moment of its clock. */

import { scoreOf } from "../../table/board.ts";
import { boardsAlong } from "./steps.ts";
import type { Step } from "./steps.ts";

export type RaceSteps = { board: Api.Board; games: Record<string, Step[]> };

/** A game as dealt, or after one of its moves. */
export interface Moment {
  ms: number;
  /** How many moves had then been made in the whole race. */
  made: number;
  board: Api.Board;
  score: number;
  best: number;
  best_ms: number;
  restarts: number;
}

/** Moves can share a millisecond, so a point in the race is a count of the moves `made` in it. */
export class Timeline {
  games;
  length;
  end;
  /** The time of each move, in order. */
  #times;

  /** @param standings The final ones. */
  constructor({ board, games }: RaceSteps, standings: Api.Standing[]) {
    this.games = standings.map((row) => {
      const steps = games[row.player];
      return { row, steps, moments: momentsOf(board, steps) };
    });
    const moves = this.games.flatMap(({ moments }) => moments.slice(1)).sort((a, b) => a.ms - b.ms);
    moves.forEach((moment, index) => moment.made = index + 1);
    this.#times = moves.map(({ ms }) => ms);
    this.length = moves.length;
    this.end = this.timeOf(this.length);
  }

  gameOf(player: string) {
    return this.#gamesOf(player)[0];
  }

  timeOf(made: number) {
    return this.#times[Math.min(made, this.length) - 1] ?? 0;
  }

  madeBy(ms: number) {
    return this.#times.findLastIndex((time) => time <= ms) + 1;
  }

  /** Each time that the lead went to another player, from the first card home on. */
  get leads() {
    const gains = this.games.filter(({ row }) => row.place).flatMap(({ row, moments }) =>
      moments.filter(({ best }, index) => best > (moments[index - 1]?.best ?? 0))
        .map(({ made, ms, best }) => ({ made, ms, best, player: row.player }))
    );
    let most = 0;
    const ahead = gains.sort((a, b) => a.made - b.made).filter(({ best }) =>
      best > most && (most = best)
    );
    return ahead.filter(({ player }, index) => player !== ahead[index - 1]?.player);
  }

  at(made: number) {
    const games = this.games.map(({ row, moments }) => {
      const index = moments.findLastIndex((moment) => moment.made <= made);
      // The log does not tell when someone stopped, or ran out of time.
      const byItsLastMove = ["won", "lost"].includes(row.status) && index === moments.length - 1;
      const status = byItsLastMove || made === this.length ? row.status : "playing";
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

  /** The last move so far of `player`, or else of anyone. It is number `seq` of its game. */
  lastMove(made: number, player?: string) {
    const latest = this.#gamesOf(player).map((game) => {
      const seq = game.moments.findLastIndex((moment) => moment.made <= made);
      return { game, seq, made: game.moments[seq].made };
    });
    return latest.sort((a, b) => b.made - a.made).find(({ seq }) => seq);
  }

  /** One move of `player` on, or of anyone. */
  next(made: number, player?: string): number {
    const later = this.#gamesOf(player).flatMap(({ moments }) =>
      moments.find((moment) => moment.made > made)?.made ?? []
    );
    return later.length ? Math.min(...later) : made;
  }

  /** One such move back. */
  previous(made: number, player?: string): number {
    const last = this.lastMove(made, player);
    return (last && this.lastMove(last.made - 1, player)?.made) ?? 0;
  }

  #gamesOf(player?: string) {
    return this.games.filter(({ row }) => !player || row.player === player);
  }
}

const byProgress = (a: Moment, b: Moment): number => b.best - a.best || a.best_ms - b.best_ms;

function momentsOf(dealt: Api.Board, steps: Step[]): Moment[] {
  let record = { best: 0, best_ms: 0 };
  let restarts = 0;
  return boardsAlong(dealt, steps).map((board, index) => {
    const ms = steps[index - 1]?.ms ?? 0;
    const score = scoreOf(board);
    if (score > record.best) record = { best: score, best_ms: ms };
    if (steps[index - 1]?.move === "restart") restarts++;
    return { ms, made: 0, board, score, restarts, ...record };
  });
}
