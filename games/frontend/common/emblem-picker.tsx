/** Choosing one's colour and emblem. */

import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { request } from "../live/api.ts";
import { Emblem } from "./emblem.tsx";
import type { Named } from "./players.ts";

type Part = "colour" | "emblem";
/** Each choice's name. `emblem_options` in accounts/emblems.py writes them. */
export type EmblemOptions = Record<Part, Record<string, string>>;

interface PickerProps {
  me: Named;
  options: EmblemOptions;
  onSaved?(): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function EmblemPicker({ me, options, onSaved, children }: PickerProps) {
  const [chosen, setChosen] = useState({ colour: me.colour!, emblem: me.emblem! });
  const [saved, setSaved] = useState<typeof chosen>();
  const [isBusy, setBusy] = useState(false);
  const [fault, setFault] = useState("");

  async function save(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    setBusy(true);
    const { refusal } = await request("POST", "me/emblem/", chosen);
    setBusy(false);
    setFault(refusal?.message ?? "");
    if (refusal) return;
    setSaved(chosen);
    onSaved?.();
  }

  const choices = (part: Part, legend: string) => (
    <fieldset class={`${part}-choices`}>
      <legend class="unseen">{legend}</legend>
      {Object.entries(options[part]).map(([value, name]) => (
        <label key={value} title={name}>
          <input
            type="radio"
            name={part}
            value={value}
            aria-label={name}
            checked={chosen[part] === value}
            onChange={() => setChosen({ ...chosen, [part]: value })}
          />
          {part === "colour"
            ? <span class="swatch" data-colour={value} aria-hidden="true">{name}</span>
            : <Emblem of={{ ...chosen, emblem: value }} />}
        </label>
      ))}
    </fieldset>
  );

  return (
    <form class="emblem-picker" data-colour={chosen.colour} onSubmit={save}>
      <div class="emblem-preview felt">
        <Emblem key={chosen.colour + chosen.emblem} of={chosen} />
        <p>
          <bdi>{me.name}</bdi>
          <small>{options.colour[chosen.colour]} · {options.emblem[chosen.emblem]}</small>
        </p>
      </div>
      {choices("colour", gettext("Colour"))}
      {choices("emblem", gettext("Emblem"))}
      <p class="message fault" role="alert">{fault}</p>
      <div class="buttons">
        {children}
        <button class="primary" aria-busy={isBusy || undefined}>
          <span aria-live="polite">{saved === chosen ? gettext("Saved") : gettext("Save")}</span>
        </button>
      </div>
    </form>
  );
}
