/** Lists, ordinals, fractions and dates, in the page's language. */

import { isolate } from "./bidi.ts";
import { language, pgettext } from "./i18n.ts";

/** Dates have the calendar and the digits of the server's dates, and of the cards. */
const asOnTheServer = (locale: string) =>
  String(new Intl.Locale(locale, { calendar: "gregory", numberingSystem: "latn" }));

/** The site's English is British. */
export const siteLocale = asOnTheServer(language === "en" ? "en-GB" : language);

/** The reader's own variety of the page's language, which may have a 12-hour clock. */
export const readerLocale = asOnTheServer(
  navigator.languages.find((locale) => locale.split("-")[0] === language) ?? siteLocale,
);

function listFormat(options: Intl.ListFormatOptions) {
  const format = new Intl.ListFormat(siteLocale, options);
  return (items: string[]) => format.format(items.map(isolate));
}

export const andList = listFormat({ type: "conjunction" });
export const orList = listFormat({ type: "disjunction" });

/** A full-width stop or comma has its own space. sentences.py has the same rule. */
const spaceAfter = (text: string) => /[。！？、，]$/.test(text) ? "" : " ";

const comma = pgettext("punctuation: between the items of a list", ",");
/** `Intl` has no list without an "and" in most languages. */
export const COMMA = comma + spaceAfter(comma);
export const commaList = (items: string[]) => items.map(isolate).join(COMMA);

export const FULL_STOP = pgettext("the stop after a heading that runs on", ".");
/** Goes between two sentences where either has markup. */
export const SENTENCE_GAP = spaceAfter(FULL_STOP);

/** Joins whole sentences into a paragraph, and leaves out those that do not apply. */
export const sentences = (...all: (string | false | null | undefined)[]) =>
  all.flatMap((text) => text ? text + spaceAfter(text) : []).join("").trimEnd();

/** Joins labels that each stand alone, and leaves out those that do not apply. */
export const labels = (...all: (string | false | null | undefined)[]) =>
  all.flatMap((label) => label ? isolate(label) : []).join(" · ");

export const alphabetically = (a: string, b: string) => a.localeCompare(b, siteLocale);

export const formatTenths = new Intl.NumberFormat(siteLocale, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
}).format;

export const formatHour = (time: Date) =>
  time.toLocaleTimeString(readerLocale, { timeStyle: "short" });

export const formatDay = (time: Date) =>
  time.toLocaleDateString(readerLocale, { dateStyle: "long" });

const ordinalRules = new Intl.PluralRules(language, { type: "ordinal" });

/** Each context names one of Unicode's categories of ordinals. A language uses only some. */
export function ordinal(number: number) {
  switch (ordinalRules.select(number)) {
    case "one":
      return pgettext("ordinal: one", "%(number)sst", { number });
    case "two":
      return pgettext("ordinal: two", "%(number)snd", { number });
    case "few":
      return pgettext("ordinal: few", "%(number)srd", { number });
    case "many":
      return pgettext("ordinal: many", "%(number)sth", { number });
    default:
      return pgettext("ordinal: other", "%(number)sth", { number });
  }
}
