/** The questions before a player stops, starts over or takes a new deal. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { Question } from "../../common/dialog.tsx";
import { isSprint, MOST_NAMED } from "../../common/format.ts";
import { isPerson, listOf } from "../../common/players.ts";
import { isDailyTry, isPractice, isSolo } from "../scene.ts";
import type { PlayView } from "./own-game.ts";

interface QuestionProps extends PlayView {
  onConfirm(): void;
  onClose(): void;
}

/** With the moves that the server has yet to answer. */
const bestSoFar = ({ me, foreseen }: PlayView) => Math.max(me.seat?.best ?? 0, foreseen.peak);

/** Starting over is allowed by default in a solo game, so its player is told the price. */
export const restartCostsRecords = ({ race, me: { seat } }: PlayView) =>
  isSolo(race) && !race.aided && !isSprint(race) && !seat?.hinted && !seat?.restarts;

export function StopQuestion({ onConfirm, onClose, ...view }: QuestionProps) {
  const { race } = view;
  const scripted = race.standings.filter((row) => !isPerson(row) && row.status === "playing");
  return (
    <Question
      id="done-question"
      title={race.together ? gettext("Stop for everyone?") : gettext("Stop playing?")}
      no={gettext("Keep playing")}
      answers={<button class="danger" onClick={onConfirm}>{gettext("Yes, I'm done")}</button>}
      onClose={onClose}
    >
      <p>
        {race.together
          ? ngettext(
            "This ends the game for all who share the board, with a best of %(count)s card. Nobody can go back to it.",
            "This ends the game for all who share the board, with a best of %(count)s cards. Nobody can go back to it.",
            bestSoFar(view),
          )
          : ngettext(
            "You keep your best of %(count)s card. You cannot go back to this game.",
            "You keep your best of %(count)s cards. You cannot go back to this game.",
            bestSoFar(view),
          )}
      </p>
      {scripted.length > 0 && (
        <p>
          {scripted.length > MOST_NAMED
            ? gettext("The bots and ghosts will play on without you, and may finish ahead of you.")
            : ngettext(
              "%(names)s will play on without you, and may finish ahead of you.",
              "%(names)s will play on without you, and may finish ahead of you.",
              scripted.length,
              { names: listOf(scripted) },
            )}
        </p>
      )}
    </Question>
  );
}

export function RestartQuestion({ onConfirm, onClose, ...view }: QuestionProps) {
  return (
    <Question
      id="restart-question"
      title={view.race.together ? gettext("Start over for everyone?") : gettext("Start over?")}
      no={gettext("Keep playing")}
      answers={<button class="primary" onClick={onConfirm}>{gettext("Yes, start over")}</button>}
      onClose={onClose}
    >
      <p>
        {isPractice(view.race)
          ? gettext("The cards go back to the position that you are practising.")
          : ngettext(
            "The cards go back to the deal, and the clock runs on. Your best of %(count)s card stands.",
            "The cards go back to the deal, and the clock runs on. Your best of %(count)s cards stands.",
            bestSoFar(view),
          )}
      </p>
      {restartCostsRecords(view) && <p>{gettext("This game will then set no record.")}</p>}
    </Question>
  );
}

export function NewDealQuestion({ onConfirm, onClose, ...view }: QuestionProps) {
  function describeLoss() {
    if (isPractice(view.race)) {
      return gettext("This ends your practice, and deals a game of your own.");
    }
    return isDailyTry(view.race)
      ? ngettext(
        "This ends your one try at the daily deal, with a best of %(count)s card, and deals a game of your own.",
        "This ends your one try at the daily deal, with a best of %(count)s cards, and deals a game of your own.",
        bestSoFar(view),
      )
      : ngettext(
        "You keep your best of %(count)s card. You cannot go back to this game.",
        "You keep your best of %(count)s cards. You cannot go back to this game.",
        bestSoFar(view),
      );
  }
  return (
    <Question
      id="new-deal-question"
      title={gettext("New deal?")}
      no={gettext("Keep playing")}
      answers={<button class="primary" onClick={onConfirm}>{gettext("Yes, new deal")}</button>}
      onClose={onClose}
    >
      <p>{describeLoss()}</p>
    </Question>
  );
}
