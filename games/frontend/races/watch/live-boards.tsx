/** The boards of a running race, each with its last move and its chance. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useInterval, useLatest, useRerender, useTimeout } from "../../common/hooks.ts";
import { gamesOf, keyOf } from "../../common/players.ts";
import { countsOf, Foundations } from "../rows.tsx";
import type { RaceView } from "../view.ts";
import { BoardItem } from "./boards.tsx";
import { ChanceBadge } from "./chance-badge.tsx";
import { type Chance, Chances } from "./chances.ts";
import { type LastMove, lastMove } from "./last-move.ts";

/** Boards that changed places more often could not be followed by eye. */
const STILL_MS = 1500;
/** A chance can pass without a move. */
const CHANCE_MS = 2000;

/** `rows`, except that each order is held for a moment. A change of `releaseOn` ends the hold. */
export function useSteadyOrder(rows: Api.Standing[], releaseOn = "") {
  const [held, setHeld] = useState<{ order: string[]; releaseOn: string } | null>(null);
  const byPlayer = new Map(rows.map((row) => [row.player, row]));
  const isHeld = held?.releaseOn === releaseOn &&
    rows.every(({ player }) => held.order.includes(player));
  const order = isHeld ? held.order : rows.map(keyOf);
  useLayoutEffect(() => setHeld({ order, releaseOn }), [String(order), releaseOn]);
  useTimeout(() => setHeld(null), held && STILL_MS, held);
  return order.flatMap((player) => byPlayer.get(player) ?? []);
}

interface LiveBoardProps {
  row: Api.Standing;
  view: RaceView;
  isDrawn: boolean;
  chance?: Chance;
  onFollow(player: string): void;
}

/** A frame changes few of up to 64 boards, so each is rendered again only when it has changed. */
export function LiveBoard({ row, view, isDrawn, chance, onFollow }: LiveBoardProps) {
  const board = isDrawn ? boardOf(row.player, view) : undefined;
  const move = useLastMove(board, row.restarts);
  const follow = useLatest(onFollow);
  return useMemo(
    () => (
      <BoardItem
        row={row}
        context={view}
        board={board}
        ringed={move?.pile}
        onFollow={(player) => follow.current(player)}
      >
        {!view.seesBoards && <Foundations heights={row.foundations} />}
        <p class="caption">
          {chance && <ChanceBadge chance={chance} />} <b class="last-move">{move?.words}</b>{" "}
          <span class="counts">{countsOf(row)}</span>
        </p>
      </BoardItem>
    ),
    [row, board, move, chance?.words, view.away, view.seesBoards],
  );
}

/** A player whose game is over keeps their own cards in view, whatever is masked for others. */
export function boardOf(player: string, { boards, seesBoards, you, game }: RaceView) {
  if (seesBoards && player === you && game) return game.board;
  return Object.hasOwn(boards, player) ? boards[player] : undefined;
}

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
  useInterval(useRerender(), found.size ? CHANCE_MS : null);
  return found;
}

export function useLastMove(board: Api.Board | undefined, restarts: number) {
  const seen = useRef<{ board: Api.Board; restarts: number; move?: LastMove }>(null);
  return useMemo(() => {
    const before = seen.current;
    if (!board) return before?.move;
    const move = before && restarts > before.restarts
      ? { words: gettext("Started over") }
      : (before && lastMove(before.board, board)) ?? before?.move;
    seen.current = { board, restarts, move };
    return move;
  }, [board, restarts]);
}
