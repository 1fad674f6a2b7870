/** The table's options, gestures and keys. */

import { type ComponentChildren, Fragment } from "preact";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { RenameForm } from "../../common/account.tsx";
import { Dialog } from "../../common/dialog.tsx";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import type { RaceView } from "../view.ts";
import type { Options, SetOption } from "./options.ts";

const OPTIONS: [name: keyof Options, label: string, help: string][] = [
  [
    "one-tap",
    gettext("One-tap moves"),
    gettext("A tap sends a card to its best place. Drag it to choose another."),
  ],
  ["autoplay", gettext("Autoplay"), gettext("Sends home the cards that you can no longer need.")],
  ["four-colours", gettext("Four colours"), gettext("Green clubs and orange diamonds.")],
  ["stock-left", gettext("Stock on the left"), gettext("For a phone in the left hand.")],
  [
    "hide-clock",
    gettext("Hide the clock"),
    gettext("It runs on, and the last minute is still announced."),
  ],
  ["tips", gettext("Tips"), gettext("Each is shown once, in your first game.")],
];

/** keyboard.ts and own-game.ts give these keys their meanings. */
const KEYS: [keys: string[], meaning: ComponentChildren][] = [
  [
    ["1", "–", "9", "0"],
    gettext("Pick up from a column, or put down on it. Twice: the best place."),
  ],
  [["W"], gettext("The same for the waste")],
  [["F"], gettext("To a foundation")],
  [["D", pgettext("key", "Space")], pgettext("take a card", "Draw")],
  [["←", "→"], gettextJsx("Go from pile to pile. <kbd>Enter</kbd> chooses.")],
  [["↑", "↓"], gettext("Hold more or less of a run")],
  [[pgettext("key", "Esc")], gettext("Let go")],
  [["U", "Z"], gettext("Undo")],
  [["R", "Y"], gettext("Redo")],
  [["V"], gettext("Look through the waste")],
  [["A"], gettext("Finish, when that is offered")],
  [["H", "?"], gettext("This sheet")],
];

interface HelpSheetProps extends RaceView {
  options: Options;
  setOption: SetOption;
  onClose(): void;
  children?: ComponentChildren;
}

export function HelpSheet({ race, me, options, setOption, onClose, children }: HelpSheetProps) {
  const offered = OPTIONS.filter(([name]) => name !== "tips" || me.is_newcomer);
  return (
    <Dialog id="help-sheet" onClose={onClose} closesOnBackdrop>
      <header>
        <h2 id="help-sheet-title">{gettext("Help and options")}</h2>
        <form method="dialog">
          <button>{gettext("Close")}</button>
        </form>
      </header>
      <div class="sheet">
        <section>
          <h3>{gettext("On this device")}</h3>
          {offered.map(([name, label, help]) => (
            <div key={name} class="field checkbox">
              <label for={name}>{label}</label>
              <input
                type="checkbox"
                id={name}
                checked={options[name]}
                onChange={() => setOption(name, !options[name])}
              />
              <small>{help}</small>
            </div>
          ))}
          <SoundSwitch />
          {!me.is_member && <RenameForm />}
          {children}
        </section>
        <section>
          <Gestures undo={race.undo} />
          <Keys />
        </section>
      </div>
    </Dialog>
  );
}

const Gestures = ({ undo }: Pick<Api.Race, "undo">) => (
  <>
    <h3>{gettext("Touch or mouse")}</h3>
    <dl>
      <dt>{gettext("Tap")}</dt>
      <dd>{gettext("Pick a card up and see where it may go, then tap there. The stock draws.")}</dd>
      <dt>{gettext("Double tap")}</dt>
      <dd>{gettext("Send a card to its best place. So does a right click.")}</dd>
      <dt>{gettext("Drag")}</dt>
      <dd>{gettext("Move a card, or a run that has a way to go.")}</dd>
      {undo === "safe" && (
        <>
          <dt>{gettext("Undo")}</dt>
          <dd>{gettext("Goes back as far as the last draw or turned card, and no further.")}</dd>
        </>
      )}
    </dl>
    <p>
      {gettextJsx(
        "A number under a column counts its cards. Drawn cards lie on the waste: tap its count to look through it. <a>Read the rules</a>",
        { a: <a href="/rules/" target="_blank" /> },
      )}
    </p>
  </>
);

const Keys = () => (
  <>
    <h3>{gettext("Keyboard")}</h3>
    <dl>
      {KEYS.map(([keys, meaning]) => (
        <Fragment key={keys[0]}>
          <dt translate={false}>
            {keys.map((key) => key === "–" ? key : <kbd key={key}>{key}</kbd>)}
          </dt>
          <dd>{meaning}</dd>
        </Fragment>
      ))}
    </dl>
  </>
);
