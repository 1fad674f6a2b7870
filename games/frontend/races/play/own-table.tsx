/** The reader's own table, with its buttons, prompts and dialogs. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { CardTable } from "../../table/card-table.tsx";
import type { Pointers } from "../../table/table.ts";
import { InDashboard } from "../arena.tsx";
import { isPractice, isSolo } from "../scene.ts";
import { NewDealQuestion, RestartQuestion, StopQuestion } from "./dialogs.tsx";
import { HelpSheet } from "./help-sheet.tsx";
import { Narration } from "./narrator.tsx";
import type { Options, SetOption } from "./options.ts";
import type { OwnGame, PlayView } from "./own-game.ts";
import { MoverLabel } from "./partners.tsx";
import { blurAfterClick, Prompts } from "./prompts.tsx";
import { whyOver } from "./reasons.ts";
import { WaitingGestures } from "./status.tsx";

interface OwnTableProps extends PlayView {
  own: OwnGame;
  options: Options;
  setOption: SetOption;
  onRestart(): void;
  /** What a hint or a tip points at. */
  pointers?: Pointers;
  extraButton?: ComponentChildren;
  extraPrompt?: ComponentChildren;
  extraHelp?: ComponentChildren;
}

export function OwnTable(props: OwnTableProps) {
  const {
    own,
    options,
    setOption,
    onRestart,
    pointers,
    extraButton,
    extraPrompt,
    extraHelp,
    ...view
  } = props;
  const { race, game, unsent } = view;
  const { choices, cascade, hand, table, partnersMove, dialog, setDialog } = own;
  const mayRestart = race.restarts || isPractice(race);
  const close = () => setDialog(null);

  return (
    <div id="play" class="stage">
      <InDashboard>
        <div class="buttons tools" onClickCapture={blurAfterClick}>
          {race.undo !== "off" && (
            // They stay pressable, to say why there is nothing to do.
            <>
              <button
                id="undo"
                data-repeats
                aria-keyshortcuts="U"
                aria-disabled={Boolean(cascade) || !hand.canUndo(choices)}
                onClick={() => hand.undo()}
              >
                {gettext("Undo")}
              </button>
              <button
                id="redo"
                data-repeats
                aria-keyshortcuts="R"
                aria-disabled={Boolean(cascade) || !hand.canRedo(choices)}
                onClick={() => hand.redo()}
              >
                {gettext("Redo")}
              </button>
            </>
          )}
          {extraButton}
        </div>
        <div class="buttons tools of-the-game" onClickCapture={blurAfterClick}>
          <button
            id="help"
            aria-label={gettext("Help and options")}
            title={gettext("Help and options")}
            onClick={() => setDialog("help")}
          >
            ?
          </button>
          {mayRestart && (
            <button id="restart" onClick={() => setDialog("restart")}>
              {gettext("Start over")}
            </button>
          )}
          {isSolo(race) && (
            <button id="new-deal" disabled={Boolean(whyOver(choices))} onClick={own.askForNewDeal}>
              {gettext("New deal")}
            </button>
          )}
          <button id="done" disabled={choices.stopped} onClick={() => setDialog("stop")}>
            {gettext("I'm done")}
          </button>
        </div>
      </InDashboard>
      <CardTable
        id="table"
        role="application"
        aria-label={gettext("Your table. Press H for help.")}
        data-seq={game.seq}
        data-pending={unsent.moves + Number(unsent.stop) + hand.waiting}
        data-stopped={choices.stopped}
        data-four-colours={options["four-colours"]}
        board={cascade ?? choices.board}
        marks={own.marks}
        pointers={pointers}
        stockLeft={options["stock-left"]}
        onTable={own.onTable}
      >
        {table && partnersMove && (
          <MoverLabel key={partnersMove.seq} move={partnersMove} table={table} />
        )}
      </CardTable>
      <Prompts {...view} own={own} onRestart={mayRestart ? onRestart : undefined}>
        {extraPrompt}
      </Prompts>
      <Narration lines={own.lines} />
      <WaitingGestures count={hand.waiting} />
      {dialog === "stop" && <StopQuestion {...view} onConfirm={own.resign} onClose={close} />}
      {dialog === "restart" && <RestartQuestion {...view} onConfirm={onRestart} onClose={close} />}
      {dialog === "new-deal" && (
        <NewDealQuestion {...view} onConfirm={own.newDeal} onClose={close} />
      )}
      {dialog === "help" && (
        <HelpSheet {...view} options={options} setOption={setOption} onClose={close}>
          {extraHelp}
        </HelpSheet>
      )}
    </div>
  );
}
