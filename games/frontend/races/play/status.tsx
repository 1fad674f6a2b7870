/** Tells the player what has yet to reach the server, and what never did. */

import { useEffect, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { useHasLasted, useOnChange, useTimeout } from "../../common/hooks.ts";
import { InNoticeArea } from "../../common/notices.tsx";
import { forgetOldGames } from "../../common/storage.ts";
import { request } from "../../live/api.ts";
import { dropLateMoves } from "../../live/moves.ts";
import type { RaceView } from "../view.ts";
import { describeLoss } from "./reasons.ts";

/** On a healthy connection, a wait is over before it is worth a word. */
const QUIET_MS = 700;
const LOSS_SHOWN_MS = 12000;

export function describeUnsent({ moves, stop }: RaceView["unsent"]) {
  if (!moves) return stop ? gettext("Your stop will be sent.") : "";
  return stop
    ? ngettext(
      "%(count)s move and your stop will be sent.",
      "%(count)s moves and your stop will be sent.",
      moves,
    )
    : ngettext("%(count)s move will be sent.", "%(count)s moves will be sent.", moves);
}

export const WaitingGestures = ({ count }: { count: number }) =>
  useHasLasted(count > 0, QUIET_MS) && (
    <InNoticeArea>
      <p id="waiting">
        {ngettext(
          "%(count)s action waiting for the server…",
          "%(count)s actions waiting for the server…",
          count,
        )}
      </p>
    </InNoticeArea>
  );

/** It stays longer than other notices, and they do not replace it. */
export function LostMoves({ race, me, loss }: RaceView) {
  const [shown, setShown] = useState<{ text: string } | null>(null);
  useTimeout(() => setShown(null), shown && LOSS_SHOWN_MS, shown);
  useOnChange(loss, () => {
    if (loss?.moves || loss?.stop) setShown({ text: describeLoss(loss) });
  });

  useEffect(() => {
    forgetOldGames();
    // This race's own queue answers for its moves.
    const gameIn = async (code: string) =>
      code === race.code
        ? undefined
        : (await request<Api.Game>("GET", `races/${code}/game/`)).answer;
    dropLateMoves(me.player, gameIn).then((late) => {
      const text = ngettext(
        "An earlier game ended before %(count)s move could be sent.",
        "An earlier game ended before %(count)s moves could be sent.",
        late,
      );
      if (late) setShown({ text });
    });
  }, []);

  return shown && <p id="loss">{shown.text}</p>;
}
