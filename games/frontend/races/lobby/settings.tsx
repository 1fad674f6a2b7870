/** The host's form for changing the race. Its fields are named after the settings. */

import { find, findAll } from "@/emperor_site/frontend/dom.ts";
import { duration } from "../../common/format.ts";
import { request } from "../../live/api.ts";
import { followFormats } from "../formats.ts";
import type { LiveRace } from "../../live/race.ts";

/** These are chosen from a list, in seconds. */
const LIMITS = ["time_limit", "idle_limit"] as const;

export class SettingsDialog {
  #dialog = (find("#settings")) as HTMLDialogElement;
  #form = (find("form", this.#dialog)) as HTMLFormElement;
  #fields = (findAll("[name]:not([name=format])", this.#form)) as HTMLInputElement[];
  #keepSeed = (find("#keep-seed")) as HTMLInputElement;
  #fault = find(".fault", this.#dialog);
  #tickFormat = followFormats();
  #asOpened: Record<string, unknown> = {};
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    this.#form.addEventListener("submit", (event) => {
      if (event.submitter?.hasAttribute("formmethod")) return;
      event.preventDefault();
      this.#save();
    });
  }

  open() {
    const race: Record<string, unknown> = this.#live.race;
    this.#form.reset();
    this.#offerLimits();
    for (const field of this.#fields) {
      const value = race[field.name];
      if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field.type === "radio") field.checked = field.value === value;
      else field.value = String(value ?? "");
    }
    this.#tickFormat();
    this.#showFaults({}, "");
    this.#dialog.showModal();
    this.#asOpened = this.#read();
  }

  close() {
    this.#dialog.close();
  }

  /** A race made through the API may have a limit that the form does not list. */
  #offerLimits() {
    for (const name of LIMITS) {
      const limit = this.#live.race[name];
      const select = find(`[name=${name}]`, this.#form);
      if (limit && !select.querySelector(`[value="${limit}"]`)) {
        select.prepend(new Option(duration(limit), String(limit)));
      }
    }
  }

  #read() {
    for (const field of this.#fields) if (field.type === "text") field.value = field.value.trim();
    const chosen = this.#fields.filter((field) => field.type !== "radio" || field.checked);
    const settings = Object.fromEntries(chosen.map((field) => [field.name, valueOf(field)]));
    if (!settings.seed && valueOf(this.#keepSeed)) delete settings.seed;
    return settings;
  }

  /** Only what was changed in the form, as someone else may have changed the rest meanwhile. */
  async #save() {
    const changed = Object.entries(this.#read())
      .filter(([name, value]) => value !== this.#asOpened[name]);
    const settings = Object.fromEntries(changed);
    const { refusal } = await request("PATCH", `races/${this.#live.race.code}/`, settings);
    if (refusal) this.#showFaults(refusal.fields ?? {}, refusal.message);
    else this.close();
  }

  #showFaults(faults: Record<string, string[]>, otherwise: string) {
    for (const field of this.#fields) field.ariaInvalid = String(field.name in faults);
    if (Object.keys(faults).length) find("details", this.#form).toggleAttribute("open", true);
    this.#fault.textContent = Object.values(faults).flat().join(" ") || otherwise;
  }
}

/** @param field If settings.css has put it out of sight, it is set aside. */
function valueOf(field: HTMLInputElement) {
  const { type, name, checked, value } = field;
  const { display, visibility } = getComputedStyle(field.closest(".field") ?? field);
  const isSetAside = display === "none" || visibility === "hidden";
  if (type === "checkbox") return checked && !isSetAside;
  if (type === "radio" && isSetAside) return undefined;
  if (!value.trim() || isSetAside) return null;
  return type === "number" || LIMITS.some((limit) => limit === name) ? Number(value) : value;
}
