/** The table's options, gestures and keys. */

import { type ComponentChildren, Fragment } from "preact";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { RenameForm } from "../../common/account.tsx";
import { Sheet } from "../../common/dialog.tsx";
import { LanguageButtons } from "../../common/language-buttons.tsx";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import { Switch } from "../../common/switch.tsx";
import { ThemeChooser } from "../../themes/chooser.tsx";
import type { RaceView } from "../view.ts";
import type { Options, SetOption } from "./options.ts";

const OPTIONS: [name: keyof Options, label: string, help?: string][] = [
  ["one-tap", gettext("One-tap moves"), gettext("A tap sends a card to its best place.")],
  ["autoplay", gettext("Autoplay"), gettext("Sends home the cards that you no longer need.")],
  ["stock-left", gettext("Stock on the left")],
  ["hide-clock", gettext("Hide the clock")],
  ["tips", gettext("Tips")],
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
  [[pgettext("key", "Esc")], pgettext("a card that is held", "Let go")],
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
    <Sheet id="help-sheet" title={gettext("Help and options")} onClose={onClose}>
      <div class="sections">
        <section>
          <h3>{gettext("Cards and table")}</h3>
          <ThemeChooser />
        </section>
        <section>
          <h3>{pgettext("options", "Playing")}</h3>
          <SoundSwitch />
          {offered.map(([name, label, help]) => (
            <Switch
              key={name}
              label={label}
              help={help}
              isOn={options[name]}
              onChange={(isOn) => setOption(name, isOn)}
            />
          ))}
          {!me.is_member && <RenameForm />}
          {children}
          <Gestures undo={race.undo} />
          <Keys />
          <a class="rules-link" href="/rules/" target="_blank">{gettext("Read the rules")}</a>
          <LanguageButtons />
        </section>
      </div>
    </Sheet>
  );
}

const Gestures = ({ undo }: Pick<Api.Race, "undo">) => (
  <details>
    <summary>{gettext("Touch or mouse")}</summary>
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
      <dt>{gettext("Waste")}</dt>
      <dd>{gettext("Tap its count to look through it.")}</dd>
    </dl>
  </details>
);

const Keys = () => (
  <details>
    <summary>{gettext("Keyboard")}</summary>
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
  </details>
);
