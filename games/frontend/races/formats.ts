/** The formats in a form of settings. One is ticked just while the other fields say the same. */

import { find, findAll, readJson } from "@/emperor_site/frontend/dom.js";

/** @returns {() => void} Call it after filling the fields from a script. */
export function followFormats() {
  /** @type {Record<string, Record<string, number | boolean>>} */
  const formats = readJson("formats");

  const radios = /** @type {HTMLInputElement[]} */ (findAll("[name=format]"));
  const form = /** @type {HTMLFormElement} */ (radios[0].form);

  /** @param {string} name */
  const fieldOf = (name) => /** @type {HTMLInputElement} */ (find(`[name=${name}]`, form));

  function tickFormat() {
    for (const radio of radios) {
      radio.checked = Object.entries(formats[radio.value]).every(([name, value]) =>
        value === (typeof value === "boolean" ? fieldOf(name).checked : Number(fieldOf(name).value))
      );
    }
  }

  function copyFormat() {
    const ticked = radios.find(({ checked }) => checked);
    for (const [name, value] of Object.entries(ticked ? formats[ticked.value] : {})) {
      if (typeof value === "boolean") fieldOf(name).checked = value;
      else fieldOf(name).value = String(value);
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (radios.some((radio) => radio === target)) copyFormat();
    else tickFormat();
  });
  // A browser cannot point at a fault that is folded away.
  form.addEventListener("invalid", () => find("details", form).toggleAttribute("open", true), true);
  copyFormat();
  return tickFormat;
}
