/** The better line, played on a review's own table. Its first moves are the point, and go slowly. */

import { useMemo, useRef, useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { useOnChange, useTimeout } from "@/games/frontend/common/hooks.ts";
import { captionOf } from "@/games/frontend/races/replay/captions.ts";
import { boardsAlong, type Step } from "@/games/frontend/races/replay/steps.ts";
import { pointersTo } from "@/games/frontend/table/board.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import type { Pointers } from "@/games/frontend/table/table.ts";

const SLOW = { moves: 12, ms: 1600 };
const QUICK_MS = 350;

interface BetterLineProps {
  start: Api.Board;
  /** Shown until the line is played. From then on the table marks the move that comes next. */
  pointers: Pointers;
  steps: Step[];
  label?: string;
}

export function BetterLine({ start, pointers, steps, label }: BetterLineProps) {
  const moments = useMemo(() => boardsAlong(start, steps).map((board) => ({ board })), [steps]);
  const [hasBegun, setBegun] = useState(false);
  const [made, setMade] = useState(0);
  const [wantsToPlay, setPlaying] = useState(false);
  const [{ board }, next] = [moments[made], steps.at(made)];
  const isPlaying = wantsToPlay && next !== undefined;
  const pause = made < SLOW.moves ? SLOW.ms : QUICK_MS;
  useTimeout(() => setMade(made + 1), isPlaying ? pause : null, made);

  const controls = useRef<HTMLDivElement>(null);
  useOnChange(hasBegun, () => controls.current?.parentElement?.scrollIntoView({ block: "end" }));

  function toggle() {
    setBegun(true);
    setMade(next ? made : 0);
    setPlaying(!isPlaying);
  }
  function stepBy(moves: number) {
    setMade(Math.max(0, Math.min(made + moves, steps.length)));
    setPlaying(false);
  }
  function toggleLabel() {
    if (!hasBegun) return label ?? gettext("Play the better line");
    if (isPlaying) return pgettext("playback", "Pause");
    return next ? pgettext("playback", "Play on") : gettext("Play it again");
  }
  function caption() {
    if (!next) return gettext("That reaches the line.");
    const move = next.move === "draw"
      ? pgettext("take a card", "draw")
      : captionOf({ steps, moments }, made + 1);
    return gettext("%(number)s of %(total)s: %(move)s", {
      number: made + 1,
      total: steps.length,
      move,
    });
  }

  return (
    <>
      <CardTable
        class="board"
        board={board}
        pointers={hasBegun ? next && pointersTo(board, next.move) : pointers}
      />
      <div class="line" ref={controls}>
        {hasBegun && <p class="line-move" aria-live={isPlaying ? "off" : "polite"}>{caption()}</p>}
        <button class="show-line" onClick={toggle}>{toggleLabel()}</button>
        {hasBegun && (
          <>
            <button
              class="icon step-back"
              data-repeats
              aria-label={gettext("Back in the line")}
              onClick={() => stepBy(-1)}
            />
            <button
              class="icon step-on"
              data-repeats
              aria-label={gettext("On in the line")}
              onClick={() => stepBy(1)}
            />
          </>
        )}
      </div>
    </>
  );
}
