/** The reader's own game while they play it: joins their hand to the race's queue of moves. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { pause } from "@/emperor_site/frontend/timeout.ts";
import { useOnChange } from "../../common/hooks.ts";
import { useNotifier } from "../../common/notices.tsx";
import type { Foreseen, Step } from "../../live/moves.ts";
import type { RaceState } from "../../live/race.ts";
import { PILES, preview } from "../../table/board.ts";
import { reducedMotion } from "../../table/cards.ts";
import { describePile } from "../../table/words.ts";
import type { RaceView } from "../view.ts";
import { Choices } from "./choices.ts";
import { describeHeld, describeSteps, useNarrator } from "./narrator.tsx";
import { hasSomethingToLose, useNewDeal } from "./new-deal.ts";
import type { Options } from "./options.ts";
import { hasAutoplay, usePartnersMoves } from "./partners.tsx";
import { RULEBOOKS } from "./rulebooks.ts";
import { UndoHistory } from "./undo-history.ts";
import { useHand } from "./use-hand.ts";

const CASCADE = { cardMs: 60, longestMs: 1800, lastLookMs: 600 };

/** The view of a race in which the reader has been dealt a game. */
export interface PlayView extends RaceView {
  game: Api.Game;
  foreseen: Foreseen;
}

type PlayDialog = "help" | "stop" | "restart" | "new-deal";
export type OwnGame = ReturnType<typeof useOwnGame>;

/** A drag asks for the choices in every frame. */
const choicesByBoard = new WeakMap<Foreseen, Choices>();

function choicesIn({ foreseen, race }: RaceState) {
  if (!foreseen) return null;
  if (!choicesByBoard.has(foreseen)) {
    choicesByBoard.set(foreseen, new Choices(foreseen, RULEBOOKS[race.variant], race));
  }
  return choicesByBoard.get(foreseen)!;
}

export function useOwnGame(view: PlayView, options: Options) {
  const { race, you, game, loss, live } = view;
  const choices = choicesIn(view)!;
  const { notify, withdraw } = useNotifier();
  const { lines, say } = useNarrator(game.board);
  const history = useMemo(() => new UndoHistory(`${race.code} ${you}`), []);
  const [dialog, setDialog] = useState<PlayDialog | null>(null);
  /** The board that is shown while the last cards go home one by one. */
  const [cascade, setCascade] = useState<Api.Board | null>(null);
  const isCascading = useRef(false);
  /** The last reason given. It must not seem to be about a later gesture that is carried out. */
  const refusal = useRef("");

  // The hand may make several moves between two renders, so it looks at the newest state.
  const look = () => isCascading.current ? null : choicesIn(live.state!);

  const { hand, table, onTable, marks } = useHand({
    history,
    runs: choices.rulebook.runs,
    look,
    play(steps, before) {
      say(...describeSteps(steps, before.board));
      if (!steps[0].automatic) {
        if (table) table.spread = false;
        withdraw(refusal.current);
      }
      if (isFinish(steps, before) && !reducedMotion.matches) {
        live.pauseDuring(showCascade(steps, before.board));
      }
      live.play(steps);
    },
    picked: (held, choices) => say(describeHeld(held, choices)),
    refused(reason, grip) {
      if (grip) table?.shake(grip);
      notify(refusal.current = reason);
    },
    moreKeys: (hand, table) => ({
      "?": () => setDialog("help"),
      h: () => setDialog("help"),
      a: () => hand.finish(),
      v() {
        const choices = look();
        if (!choices) return;
        if (!choices.board.waste.length) return notify(choices.rulebook.reasons.empty.w);
        table.spread = true;
        say(describePile(choices.board, "w"));
      },
    }),
  });

  /** The moves were all sent at once, but are shown one after another. */
  async function showCascade(steps: Step[], board: Api.Board) {
    isCascading.current = true;
    setDialog(null);
    setCascade(board);
    const start = performance.now();
    const pace = Math.min(CASCADE.cardMs, CASCADE.longestMs / steps.length);
    for (const [index, { move }] of steps.entries()) {
      const untilDue = start + index * pace - performance.now();
      if (untilDue > 0) await pause(untilDue);
      setCascade(board = preview(board, move) ?? board);
    }
    await pause(CASCADE.lastLookMs);
    isCascading.current = false;
    setCascade(null);
  }

  const partnersMove = usePartnersMoves(view, say, (piles) => hand.giveWay(piles));
  useOnChange(loss, () => {
    history.forget();
    if (loss?.moves || loss?.stop) hand.giveWay(PILES);
  });

  // After the two above, which may call off gestures that were waiting.
  const autoplays = options.autoplay && hasAutoplay(view);
  useLayoutEffect(() => {
    hand.autoplays = autoplays;
    hand.oneTap = options["one-tap"];
    hand.resume();
  }, [choices, autoplays, options]);

  useLayoutEffect(() => () => {
    withdraw(refusal.current);
    const seat = live.state?.race.standings.find(({ player }) => player === you);
    if (seat?.status !== "playing") history.forget();
  }, []);

  function resign() {
    hand.giveUp();
    live.stop();
  }

  const newDeal = useNewDeal(view);
  const askForNewDeal = () => hasSomethingToLose(view) ? setDialog("new-deal") : newDeal();

  return {
    choices,
    cascade,
    hand,
    table,
    onTable,
    marks,
    partnersMove,
    lines,
    say,
    dialog,
    setDialog,
    resign,
    newDeal,
    askForNewDeal,
  };
}

const isFinish = (steps: Step[], { game }: Choices) =>
  steps.length > 1 && steps.length === game?.offers.finish?.length &&
  steps.every(({ move }) => move.endsWith("-f"));
