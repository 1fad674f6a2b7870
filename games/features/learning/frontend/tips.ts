/** In a first game, each tip is shown when it first applies, and only once. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useTimeout } from "@/games/frontend/common/hooks.ts";
import type { Choices } from "@/games/frontend/races/play/choices.ts";
import { pointersTo } from "@/games/frontend/table/board.ts";
import type { Pointers } from "@/games/frontend/table/table.ts";
import { tipsFor } from "./advice.ts";
import { noteAsTold, taught } from "./taught.ts";

const SHOWN_MS = 7000;
const PAUSE_MS = 1500;

/** The tip to show now. One that points at a move stays until the next move. Null `choices` turns tips off. */
export function useTip(choices: Choices | null, autoplays: boolean) {
  const [told] = useState(() => new Set(taught())); // kept here too, since storage may be blocked
  const [tip, setTip] = useState<{ text: string; seq: number; pointers?: Pointers } | null>(null);
  const [isPausing, setPausing] = useState(false);
  function withdraw() {
    setTip(null);
    setPausing(true);
  }
  useTimeout(withdraw, tip && !tip.pointers ? SHOWN_MS : null);
  useTimeout(() => setPausing(false), isPausing ? PAUSE_MS : null);

  useLayoutEffect(() => {
    const game = choices?.game;
    const isOver = !choices || game?.offers.dead_end;
    if (tip && (isOver || tip.pointers && tip.seq !== choices.seq)) return withdraw();
    if (tip || isPausing || isOver || !game) return;
    if (game.offers.autoplay && autoplays) return; // which is about to change this board
    const next = [...tipsFor(choices)].find(({ name }) => !told.has(name));
    if (!next) return;
    told.add(next.name);
    noteAsTold(next.name);
    const pointers = next.move ? pointersTo(game.board, next.move) : undefined;
    setTip({ text: next.text, seq: game.seq, pointers });
  }, [choices, isPausing]);

  return tip;
}
