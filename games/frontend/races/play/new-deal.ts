/** From a game of one seat to the next. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useNotifier } from "../../common/notices.tsx";
import { navigate } from "../../common/router.tsx";
import { raceUrl } from "../../common/urls.ts";
import { request } from "../../live/api.ts";
import { scoreOf } from "../../table/board.ts";
import { isDailyTry, isOver } from "../scene.ts";
import type { RaceView } from "../view.ts";
import type { PlayView } from "./own-game.ts";
import { unanswered } from "./reasons.ts";

/** Returns the function that ends this game, and goes to the table of another. */
export function useNewDeal({ race, unsent, foreseen, live }: RaceView) {
  const { notify } = useNotifier();
  const [isWanted, setWanted] = useState(false);

  async function deal() {
    const { answer, refusal } = await request<Api.Race>("POST", `races/${race.code}/new-deal/`);
    if (answer) navigate(raceUrl(answer.code), { replace: !isOver(race) });
    if (refusal) notify(refusal.message);
  }

  useLayoutEffect(() => {
    // The moves on their way count for this game, so they must reach it first.
    if (!isWanted || unsent.moves && !foreseen?.offline) return;
    setWanted(false);
    if (unsent.moves) notify(unanswered(1));
    else live.pauseDuring(deal()); // or this game's results would flash by
  }, [isWanted, foreseen]);

  return () => setWanted(true);
}

/** Cards that went straight home, as by autoplay, are no loss. Nor is a game that cannot go on. */
export function hasSomethingToLose({ race, foreseen: { seq, board, game } }: PlayView) {
  const isUntouched = seq === (race.head_start ?? 0) || seq === scoreOf(board);
  return isDailyTry(race) || !(isUntouched || game?.offers.dead_end === "final");
}
