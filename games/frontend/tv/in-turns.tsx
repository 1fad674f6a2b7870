import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useInterval } from "../common/hooks.ts";
import { panelInTurn, TURN_MS } from "./rotation.ts";

export function useTurn() {
  const [turn, setTurn] = useState(0);
  useInterval(() => setTurn(turn + 1), TURN_MS);
  return turn;
}

type Panel = (turn: number) => ComponentChildren;

/** Panels that share one place. Each is given its own count of turns, and those that are false get none. */
export function InTurns({ panels }: { panels: (Panel | false)[] }) {
  const wanted = panels.filter((panel) => panel !== false);
  const { index, turn } = panelInTurn(wanted.length, useTurn());
  return <>{wanted[index]?.(turn)}</>;
}
