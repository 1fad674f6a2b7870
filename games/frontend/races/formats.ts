/** The formats in a form of settings. One is ticked just while the other fields say the same. */

import { find, findAll, readJson } from "@/emperor_site/frontend/dom.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";

/** @returns Call it after filling the fields from a script. */
export function followFormats(): () => void {
  const formats = readJson<Record<string, Record<string, number | boolean | string | null>>>(
    "formats",
  );

  const radios = findAll<HTMLInputElement>("[name=format]");
  const form = radios[0].form!;

  const fieldOf = (name: string) => find<HTMLInputElement>(`[name=${name}]`, form);

  const isAskedFor = (name: string) => name !== "grade" || fieldOf("winnable").checked;

  function tickFormat() {
    for (const radio of radios) {
      radio.checked = Object.entries(formats[radio.value]).every(([name, value]) =>
        typeof value === "boolean"
          ? fieldOf(name).checked === value
          : !isAskedFor(name) || fieldOf(name).value === String(value ?? "")
      );
    }
  }

  function copyFormat() {
    const ticked = radios.find(({ checked }) => checked);
    for (const [name, value] of Object.entries(ticked ? formats[ticked.value] : {})) {
      if (typeof value === "boolean") fieldOf(name).checked = value;
      else fieldOf(name).value = String(value ?? "");
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (radios.some((radio) => radio === target)) copyFormat();
    else tickFormat();
  });
  const ownMix = document.createElement("small");
  ownMix.textContent = gettext("Your own mix of settings.");
  radios[0].closest(".field > div")?.append(ownMix);
  unfoldFaults(form);
  copyFormat();
  return tickFormat;
}

/** A browser cannot point at a fault that is folded away. */
export function unfoldFaults(form: HTMLElement) {
  form.addEventListener("invalid", ({ target }) => {
    (target as Element).closest("details")?.toggleAttribute("open", true);
  }, true);
}
