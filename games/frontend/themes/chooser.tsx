/** "Cards and table": the felt, the back and the faces, with a preview. */

import { useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { Switch } from "../common/switch.tsx";
import { cardFace } from "../table/art.ts";
import { BACKS, chooseTheme, FELTS, shownTheme, type Theme } from "./theme.ts";

const NAMES: Record<Theme["felt" | "back"], string> = {
  green: pgettext("felt", "Green"),
  blue: pgettext("felt", "Blue"),
  wine: pgettext("felt", "Wine"),
  slate: pgettext("felt", "Slate"),
  lattice: pgettext("card back", "Lattice"),
  stars: pgettext("card back", "Stars"),
  waves: pgettext("card back", "Waves"),
  sun: pgettext("card back", "Sun"),
};

const SAMPLES = ["KS", "QH", "JC", "TD"];

export function ThemeChooser() {
  const [theme, setTheme] = useState(shownTheme);
  function choose(change: Partial<Theme>) {
    chooseTheme(change);
    setTheme(shownTheme());
  }
  const radio = (name: "felt" | "back", value: keyof typeof NAMES) => (
    <input
      type="radio"
      name={name}
      checked={theme[name] === value}
      onChange={() => choose({ [name]: value })}
    />
  );
  const toggle = (name: "four-colours" | "large-faces", label: string) => (
    <Switch
      label={label}
      isOn={theme[name]}
      onChange={(isOn) => choose({ [name]: isOn })}
    />
  );
  return (
    <div class="theme-chooser">
      <div class="card-table large preview" aria-hidden="true">
        <div class="card face-down" />
        {SAMPLES.map((card) => (
          <div
            key={card}
            class="card"
            data-card={card}
            ref={(element) => element?.replaceChildren(cardFace(card, true))}
          />
        ))}
      </div>
      <div class="swatches" role="radiogroup" aria-label={gettext("Felt")}>
        {FELTS.map((felt) => (
          <label key={felt}>
            {radio("felt", felt)}
            <span class="swatch" data-felt={felt} />
            {NAMES[felt]}
          </label>
        ))}
      </div>
      <div class="swatches" role="radiogroup" aria-label={gettext("Card back")}>
        {BACKS.map((back) => (
          <label key={back}>
            {radio("back", back)}
            <span class="swatch card-table">
              <span class="card face-down" data-back={back} />
            </span>
            {NAMES[back]}
          </label>
        ))}
      </div>
      <div>
        {toggle("four-colours", gettext("Four colours"))}
        {toggle("large-faces", gettext("Large faces"))}
      </div>
    </div>
  );
}
