/**
 * Django's gettext for scripts. A page in another language than English has loaded its catalogue,
 * from `JavaScriptCatalog`, before any module runs. `make pages` extracts the messages.
 *
 *     gettext("Remove %(name)s", { name })
 *     ngettext("%(count)s card", "%(count)s cards", count)
 */

import { isolate } from "./bidi.ts";

interface Catalogue {
  gettext(message: string): string;
  ngettext(singular: string, plural: string, count: number): string;
  pgettext(context: string, message: string): string;
  npgettext(context: string, singular: string, plural: string, count: number): string;
}

const ENGLISH: Catalogue = {
  gettext: (message) => message,
  ngettext: (singular, plural, count) => count === 1 ? singular : plural,
  pgettext: (_context, message) => message,
  npgettext: (_context, singular, plural, count) => count === 1 ? singular : plural,
};

const django = (globalThis as { django?: Partial<Catalogue> }).django;
export const catalogue: Catalogue = { ...ENGLISH, ...django };
export const language = globalThis.document?.documentElement.lang || "en";

/** The names of a message's placeholders, so that a missing or misspelt value is a type error. */
export type Placeholders<Message extends string> = Message extends
  `${string}%(${infer Name})s${infer Rest}` ? Name | Placeholders<Rest> : never;

type Values<Name extends string> = [Name] extends [never] ? []
  : [values: Record<Name, string | number>];

export const formatNumber =
  new Intl.NumberFormat(language, { useGrouping: false, numberingSystem: "latn" }).format;

/** A value as it stands in a sentence. Any text may be a name, in either direction. */
export const formatValue = (value: string | number) =>
  typeof value === "number" ? formatNumber(value) : isolate(value);

function interpolate(text: string, values: Record<string, string | number> = {}) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => formatValue(values[name]));
}

export function gettext<Message extends string>(
  message: Message,
  ...[values]: Values<Placeholders<Message>>
) {
  return interpolate(catalogue.gettext(message), values);
}

/** `count` chooses the form, and is also the value of `%(count)s`. */
export function ngettext<Plural extends string>(
  singular: string,
  plural: Plural,
  count: number,
  ...[values]: Values<Exclude<Placeholders<Plural>, "count">>
) {
  return interpolate(catalogue.ngettext(singular, plural, count), { count, ...values });
}

export function pgettext<Message extends string>(
  context: string,
  message: Message,
  ...[values]: Values<Placeholders<Message>>
) {
  return interpolate(catalogue.pgettext(context, message), values);
}

export function npgettext<Plural extends string>(
  context: string,
  singular: string,
  plural: Plural,
  count: number,
  ...[values]: Values<Exclude<Placeholders<Plural>, "count">>
) {
  return interpolate(catalogue.npgettext(context, singular, plural, count), { count, ...values });
}
