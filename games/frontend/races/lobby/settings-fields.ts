/** Reads and writes the fields of Django's form of settings, which are named after the settings. */

import { find, findAll } from "@/emperor_site/frontend/dom.ts";
import { duration } from "../../common/format.ts";
import { followFormats } from "../formats.ts";

/** These are chosen from a list, in seconds. */
const LIMITS = ["time_limit", "idle_limit"] as const;
const NO_CUT = "none";

const fieldsOf = (form: HTMLFormElement) =>
  findAll<HTMLInputElement>("[name]:not([name=format])", form);

export function writeSettings(form: HTMLFormElement, race: Api.Race) {
  const tickFormat = followFormats();
  // A race made through the API may have a limit that the form does not list.
  const times = { ...race, grace: race.grace_chosen ? race.grace : null };
  for (const name of [...LIMITS, "grace"] as const) {
    const [limit, select] = [times[name], find(`[name=${name}]`, form)];
    if (limit && !select.querySelector(`[value="${limit}"]`)) {
      select.prepend(new Option(duration(limit), String(limit)));
    }
  }
  for (const field of fieldsOf(form)) {
    const value = race[field.name as keyof Api.Race];
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = String(value ?? "");
  }
  const grace = race.grace_chosen ? String(race.grace ?? NO_CUT) : "";
  find<HTMLSelectElement>("[name=grace]", form).value = grace;
  tickFormat();
}

export function readSettings(form: HTMLFormElement) {
  const fields = fieldsOf(form).filter((field) => field.type !== "radio" || field.checked);
  for (const field of fields) if (field.type === "text") field.value = field.value.trim();
  const settings = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
  const keepSeed = form.querySelector<HTMLInputElement>("#keep-seed");
  if (!settings.seed && keepSeed && valueOf(keepSeed)) delete settings.seed;
  return settings;
}

export function markFaults(form: HTMLFormElement, names: string[]) {
  for (const field of fieldsOf(form)) field.ariaInvalid = String(names.includes(field.name));
  if (names.length) find<HTMLDetailsElement>("details", form).open = true;
}

/** settings.css hides a field that another choice overrides, and its value then does not count. */
function valueOf(field: HTMLInputElement) {
  const { type, name, checked, value } = field;
  const { display, visibility } = getComputedStyle(field.closest(".field") ?? field);
  const isOverridden = display === "none" || visibility === "hidden";
  if (type === "checkbox") return checked && !isOverridden;
  if (type === "radio" && isOverridden) return undefined;
  if (name === "grace") return value === NO_CUT ? null : value ? Number(value) : "usual";
  if (!value.trim() || isOverridden) return null;
  return type === "number" || LIMITS.some((limit) => limit === name) ? Number(value) : value;
}
