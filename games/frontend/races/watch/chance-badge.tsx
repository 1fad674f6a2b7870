import { useMemo } from "preact/hooks";
import { useInterval, useRerender } from "../../common/hooks.ts";
import { gamesOf } from "../../common/players.ts";
import type { RaceView } from "../view.ts";
import { type Chance, Chances } from "./chances.ts";
import { boardOf } from "./live-boards.tsx";

export type { Chance };

/** A chance can pass without a move. */
const CHECK_MS = 2000;

/** By player. `lookedAt` are those whose boards the page has asked for. */
export function useChances(view: RaceView, lookedAt: string[]) {
  const { race, live } = view;
  const chances = useMemo(() => new Chances(), []);
  const found = new Map<string, Chance>();
  for (const row of gamesOf(race)) {
    const board = lookedAt.includes(row.player) ? boardOf(row.player, view) : undefined;
    const chance = chances.follow(row, board, race.target, live.clock.now);
    if (chance) found.set(row.player, chance);
  }
  useInterval(useRerender(), found.size ? CHECK_MS : null);
  return found;
}

export const ChanceBadge = ({ chance: { kind, words } }: { chance: Chance }) => (
  <span class="chance icon" data-chance={kind}>{words}</span>
);
