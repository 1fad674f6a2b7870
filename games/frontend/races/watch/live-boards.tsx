/** The boards of a running race, each with its last move. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useTimeout } from "../../common/hooks.ts";
import { keyOf } from "../../common/players.ts";
import { countsOf, Foundations } from "../rows.tsx";
import type { RaceView } from "../view.ts";
import { BoardItem } from "./boards.tsx";
import { type LastMove, lastMove } from "./last-move.ts";

/** Boards that changed places more often could not be followed by eye. */
const STILL_MS = 1500;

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
  isDrawn?: boolean;
  onFollow?(player: string): void;
}

export function LiveBoard({ row, view, isDrawn = true, onFollow }: LiveBoardProps) {
  const board = isDrawn ? boardOf(row.player, view) : undefined;
  const move = useLastMove(board, row.restarts);
  return (
    <BoardItem row={row} context={view} board={board} ringed={move?.pile} onFollow={onFollow}>
      {!view.seesBoards && <Foundations heights={row.foundations} />}
      <p class="caption">
        <b class="last-move">{move?.words}</b> <span class="counts">{countsOf(row)}</span>
      </p>
    </BoardItem>
  );
}

/** A player's board, with a ring on the last card that moved. */
export function useLiveBoard(row: Api.Standing, view: RaceView, isDrawn = true) {
  const board = isDrawn ? boardOf(row.player, view) : undefined;
  const move = useLastMove(board, row.restarts);
  const ringed = move?.pile;
  const marks = useMemo(() => ({ held: null, targets: ringed ? [ringed] : [] }), [ringed]);
  return { board, marks, lastMove: move?.words };
}

/** A player whose game is over keeps their own cards in view, whatever is masked for others. */
export function boardOf(player: string, { boards, seesBoards, you, game }: RaceView) {
  if (seesBoards && player === you && game) return game.board;
  return Object.hasOwn(boards, player) ? boards[player] : undefined;
}

function useLastMove(board: Api.Board | undefined, restarts: number) {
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
