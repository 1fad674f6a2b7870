/** A hint: its cards marked on the table, and its reason. It lasts until the next move. */

import { useLayoutEffect, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { request } from "@/games/frontend/live/api.ts";
import type { Say } from "@/games/frontend/races/play/narrator.tsx";
import type { PlayView } from "@/games/frontend/races/play/own-game.ts";
import { Prompt } from "@/games/frontend/races/play/prompts.tsx";
import { unanswered } from "@/games/frontend/races/play/reasons.ts";
import { isDailyTry, isPractice, isSolo } from "@/games/frontend/races/scene.ts";
import { cardsOf, isFoundation, parseShift, pointersTo } from "@/games/frontend/table/board.ts";
import type { Pointers } from "@/games/frontend/table/table.ts";
import { cardsName } from "@/games/frontend/table/words.ts";

/** Returns the Hint button, and while a hint is shown its prompt and what it points at. */
export function useHint(view: PlayView, say: Say) {
  const { race, game, foreseen, unsent } = view;
  const { notify } = useNotifier();
  const [isWanted, setWanted] = useState(false);
  const [latest, setLatest] = useState<{ seq: number; text: string; pointers: Pointers } | null>(
    null,
  );

  async function load({ seq, board }: Api.Game) {
    setLatest(null);
    // With `seq`, asking about another board is not taken for a repeat of the last request.
    const { answer, refusal } = await request<Api.Hint>("POST", `races/${race.code}/hint/`, {
      seq,
    });
    if (refusal) notify(refusal.message);
    if (!answer) return;
    const move = answer.move ?? "";
    const text = sentences(describeMove(board, move), answer.reason);
    setLatest({ seq, text, pointers: pointersTo(board, move) });
  }

  useLayoutEffect(() => {
    // The server hints at its own board, so the moves on their way must reach it first.
    if (!isWanted || unsent.moves && !foreseen.offline) return;
    setWanted(false);
    if (foreseen.offline) notify(unanswered(1));
    else load(game);
  }, [isWanted, foreseen]);

  const hint = latest?.seq === foreseen.seq ? latest : null;
  const isOffered = isSolo(race) && !isDailyTry(race);
  return {
    pointers: hint?.pointers,
    button: isOffered && <HintButton {...view} onTake={() => setWanted(true)} />,
    prompt: hint && (
      <Prompt id="hint" text={hint.text} say={say}>
        <button onClick={() => setLatest(null)}>{gettext("Got it")}</button>
      </Prompt>
    ),
  };
}

/** The first hint has a price, so it is named beforehand. In practice it has none. */
function HintButton({ race, me, onTake }: PlayView & { onTake(): void }) {
  const [isAsking, setAsking] = useState(false);
  const isFree = me.seat?.hinted || isPractice(race);
  return (
    <>
      <button id="ask-hint" class="icon" onClick={() => isFree ? onTake() : setAsking(true)}>
        {gettext("Hint")}
      </button>
      {isAsking && (
        <Question
          id="hint-question"
          title={gettext("Take a hint?")}
          no={gettext("No, thanks")}
          answers={<button class="primary" onClick={onTake}>{gettext("Show the hint")}</button>}
          onClose={() => setAsking(false)}
        >
          <p>{gettext("This game will be marked as hinted, and will set no record.")}</p>
        </Question>
      )}
    </>
  );
}

/** For someone who sees the table, whose columns bear no numbers. A draw needs no words. */
function describeMove(board: Api.Board, move: string) {
  const shift = parseShift(move);
  if (!shift) return "";
  const cards = cardsName(board, shift.from, shift.count);
  if (isFoundation(shift.to)) return gettext("Move the %(cards)s to a foundation.", { cards });
  return cardsOf(board, shift.to).length
    ? gettext("Move the %(cards)s onto the %(base)s.", {
      cards,
      base: cardsName(board, shift.to, 1),
    })
    : gettext("Move the %(cards)s to an empty column.", { cards });
}
