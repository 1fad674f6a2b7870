import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useClass, useLatest, useRerender } from "../../common/hooks.ts";
import type { Table } from "../../table/table.ts";
import { Hand, type HandHandlers } from "./hand.ts";
import { watchKeys } from "./keyboard.ts";
import { watchPointers } from "./pointer.ts";
import type { UndoHistory } from "./undo-history.ts";

interface HandOptions extends Omit<HandHandlers, "change"> {
  history: UndoHistory;
  /** Whether a key picks up a whole run, or only the top card. */
  runs: boolean;
  /** What further keys do. It is called once. */
  moreKeys?(hand: Hand, table: Table): Record<string, () => void>;
}

/**
 * Lets the reader play on a `CardTable` by pointer and by keyboard. Give that `onTable` and `marks`.
 * The component renders again whenever the hand changes.
 */
export function useHand(options: HandOptions) {
  const latest = useLatest(options);
  const rerender = useRerender();
  const [table, onTable] = useState<Table | null>(null);
  const look = () => latest.current.look();

  const hand = useMemo(() =>
    new Hand(options.history, {
      look,
      play: (steps, before) => latest.current.play(steps, before),
      picked: (held, choices) => latest.current.picked(held, choices),
      refused: (reason, grip) => latest.current.refused(reason, grip),
      change: rerender,
    }), []);

  // The listeners end with the table.
  useLayoutEffect(() => {
    if (!table) return;
    watchPointers(table, hand, look);
    watchKeys(table, hand, options.runs, options.moreKeys?.(hand, table) ?? {});
    return () => hand.empty();
  }, [table]);
  useClass(document.documentElement, "playing");

  const choices = look();
  const held = choices && hand.holding(choices);
  return { hand, table, onTable, marks: { held, targets: held ? choices.targets(held) : [] } };
}
