/** The reader's own table, with its buttons, prompts and dialogs. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { CardTable } from "../../table/card-table.tsx";
import type { Pointers } from "../../table/table.ts";
import { isPractice } from "../scene.ts";
import { Controls } from "./controls.tsx";
import { NewDealQuestion, RestartQuestion, StopQuestion } from "./dialogs.tsx";
import { HelpSheet } from "./help-sheet.tsx";
import { Narration } from "./narrator.tsx";
import type { Options, SetOption } from "./options.ts";
import type { OwnGame, PlayView } from "./own-game.ts";
import { MoverLabel } from "./partners.tsx";
import { PromptArea } from "./prompt-area.tsx";
import { Prompts } from "./prompts.tsx";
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
    <>
      <div id="play" class="stage">
        <CardTable
          id="table"
          role="application"
          aria-label={gettext("Your table. Press H for help.")}
          data-seq={game.seq}
          data-pending={unsent.moves + Number(unsent.stop) + hand.waiting}
          data-stopped={choices.stopped}
          board={cascade ?? choices.board}
          marks={own.marks}
          pointers={pointers}
          stockLeft={options["stock-left"]}
          deals={game.seq === 0}
          onTable={own.onTable}
        >
          {table && partnersMove && (
            <MoverLabel key={partnersMove.seq} move={partnersMove} table={table} />
          )}
        </CardTable>
        <PromptArea table={table} stockLeft={options["stock-left"]}>
          {extraPrompt}
          <Prompts {...view} own={own} onRestart={mayRestart ? onRestart : undefined} />
        </PromptArea>
        <Narration lines={own.lines} />
      </div>
      <Controls race={race} own={own} mayRestart={mayRestart}>{extraButton}</Controls>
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
    </>
  );
}
