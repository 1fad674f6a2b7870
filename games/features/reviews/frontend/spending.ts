/** Where a game's moves and time went, by its log. Each set of figures adds up as it is shown. */

import type { Step } from "@/games/frontend/races/replay/steps.ts";

export interface Share {
  moves: number;
  seconds: number;
}

/** A move takes the time since the one before it. */
const timed = (steps: Step[]) =>
  steps.map(({ move, ms }, index) => ({
    move,
    seq: index + 1,
    ms: ms - (steps[index - 1]?.ms ?? 0),
  }));

/** Each undo counts with the move that it took back, and starting over with the try that it ended. */
export function sharesOf(steps: Step[]): Record<"givenUp" | "undone" | "stood" | "all", Share> {
  const lastTry = steps.findLastIndex(({ move }) => move === "restart") + 1;
  const stood = [];
  for (const step of timed(steps).slice(lastTry)) {
    if (step.move === "undo") stood.pop();
    else stood.push(step);
  }
  const end = steps.at(-1)?.ms ?? 0;
  const stoodMs = stood.reduce((sum, { ms }) => sum + ms, 0);
  const [givenUp, wasted, all] = [steps[lastTry - 1]?.ms ?? 0, end - stoodMs, end].map(seconds);
  return {
    givenUp: { moves: lastTry, seconds: givenUp },
    undone: { moves: steps.length - lastTry - stood.length, seconds: wasted - givenUp },
    stood: { moves: stood.length, seconds: all - wasted },
    all: { moves: steps.length, seconds: all },
  };
}

/** As the race clock shows them. */
const seconds = (ms: number) => Math.floor(ms / 1000);

export const longestThinks = (steps: Step[], count: number) =>
  timed(steps).sort((a, b) => b.ms - a.ms).slice(0, count);

export interface Stretch {
  moves: number;
  ms: number;
}

/** From the start to when a game first had `score` cards home, which it must have had. */
export function stretchTo(score: number, steps: Step[]): Stretch {
  const index = steps.findIndex(({ changes: { foundations = [] } }) =>
    foundations.reduce((sum, height) => sum + height, 0) >= score
  );
  return { moves: index + 1, ms: steps[index].ms };
}

/** The seconds by which one stretch is longer. Its extra moves are priced at the mean of both paces. */
export function gapBetween(own: Stretch, other: Stretch) {
  const pace = (own.ms / own.moves + other.ms / other.moves) / 2;
  const all = seconds(own.ms) - seconds(other.ms);
  const byMoves = Math.round((own.moves - other.moves) * pace / 1000);
  return { all, byMoves, byPace: all - byMoves };
}

/** The winner, or for a winner the nearest rival. `games` are in the order of their places. */
export const rivalOf = (game: Api.Standing, games: Api.Standing[]) =>
  games.find(({ player, place, seq }) => player !== game.player && place && seq);
