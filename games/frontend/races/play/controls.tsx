/** A player's buttons, in order of how far they lie from the thumb. */

import type { ComponentChildren } from "preact";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { ChatButton } from "../arena.tsx";
import { isSolo } from "../scene.ts";
import type { OwnGame } from "./own-game.ts";
import { blurAfterClick } from "./prompt-area.tsx";
import { whyOver } from "./reasons.ts";

interface ControlsProps {
  race: Api.Race;
  own: OwnGame;
  mayRestart: boolean;
  /** More buttons, which go before Redo and Undo. */
  children?: ComponentChildren;
}

export function Controls({ race, own, mayRestart, children }: ControlsProps) {
  const { choices, cascade, hand, setDialog } = own;
  return (
    <div class="controls" onClickCapture={blurAfterClick}>
      <div class="of-the-game">
        <button id="done" class="icon" disabled={choices.stopped} onClick={() => setDialog("stop")}>
          {gettext("I'm done")}
        </button>
        {mayRestart && (
          <button id="restart" class="icon" onClick={() => setDialog("restart")}>
            {pgettext("a narrow button", "Start over")}
          </button>
        )}
        {isSolo(race) && (
          <button
            id="new-deal"
            class="icon"
            disabled={Boolean(whyOver(choices))}
            onClick={own.askForNewDeal}
          >
            {gettext("New deal")}
          </button>
        )}
      </div>
      <button
        id="help"
        class="icon"
        aria-label={gettext("Help and options")}
        onClick={() => setDialog("help")}
      >
        {gettext("Options")}
      </button>
      <ChatButton />
      {children}
      {race.undo !== "off" && (
        // They stay pressable, to say why there is nothing to do.
        <>
          <button
            id="redo"
            class="icon"
            data-repeats
            aria-keyshortcuts="R"
            aria-disabled={Boolean(cascade) || !hand.canRedo(choices)}
            onClick={() => hand.redo()}
          >
            {gettext("Redo")}
          </button>
          <button
            id="undo"
            class="icon"
            data-repeats
            aria-keyshortcuts="U"
            aria-disabled={Boolean(cascade) || !hand.canUndo(choices)}
            onClick={() => hand.undo()}
          >
            {gettext("Undo")}
          </button>
        </>
      )}
    </div>
  );
}
