/** Who is who in the standings: people, programs, bots and ghosts, and those who share a board. */

import { isolate } from "@/emperor_site/frontend/bidi.ts";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { andList } from "@/emperor_site/frontend/intl.ts";

export interface Named {
  player?: string | null;
  name: string;
  mark?: string;
  kind?: string;
  program?: boolean;
  level?: string | null;
  hinted?: boolean;
  colour?: string;
  emblem?: string;
}

const FORMER_NAME = "Former player";

export const isGhost = ({ kind }: Named) => kind === "ghost";
export const isBot = ({ kind }: Named) => kind === "bot";
export const isPerson = (row: Named) => !isBot(row) && !isGhost(row);
/** Someone who has deleted their account, or their ghost. */
export const isFormer = ({ player, name }: Named) =>
  name === FORMER_NAME && /^(ghost|former)~/.test(player ?? "");

/** Whether people and programs race each other. */
export const isMixed = ({ standings, together }: Api.Race) =>
  !together && new Set(standings.filter(isPerson).map((row) => row.program)).size > 1;

/** Whether it is one of several races that are ranked as one field. */
export const isHeat = ({ heats }: Api.Race) => (heats ?? 1) > 1;

export const keyOf = ({ player }: { player: string }) => player;

export const includesPlayer = (people: { player: string }[], player: string | null) =>
  people.some((person) => person.player === player);

/** The names that the server gives are stored in English. names.py has the same lists. */
const BOT_NAMES = new Map([
  ["Jester", pgettext("a bot's name", "Jester")],
  ["Squire", pgettext("a bot's name", "Squire")],
  ["Knight", pgettext("a bot's name", "Knight")],
  ["Baron", pgettext("a bot's name", "Baron")],
  ["Countess", pgettext("a bot's name", "Countess")],
  ["Duke", pgettext("a bot's name", "Duke")],
  ["Princess", pgettext("a bot's name", "Princess")],
  ["Regent", pgettext("a bot's name", "Regent")],
  ["Empress", pgettext("a bot's name", "Empress")],
]);
/** The bots are those of races that earlier releases stored. They say what they are, with no tag. */
const GIVEN_NAMES = new Map([
  ["Novice bot", gettext("Novice bot")],
  ["Easy bot", gettext("Easy bot")],
  ["Fair bot", gettext("Fair bot")],
  ["Strong bot", gettext("Strong bot")],
  [FORMER_NAME, gettext("Former player")],
]);

/** The second bot of a level is "Duke 2". */
const withoutNumber = (name: string) => name.replace(/[\d ]+$/, "");

/** Of a bot's ghost too, which has the bot's level. */
const hasBotsName = (person: Named) =>
  Boolean(isBot(person) || person.level) && BOT_NAMES.has(withoutNumber(person.name));

/** A name that a person chose is left alone. */
export function displayName(person: Named) {
  const { player, name } = person;
  if (!/^(bot|ghost|former)~/.test(player ?? "")) return name;
  const given = withoutNumber(name);
  const known = hasBotsName(person) ? BOT_NAMES : GIVEN_NAMES;
  return (known.get(given) ?? given) + name.slice(given.length);
}

const unbroken = (...words: (string | false | undefined)[]) => words.filter(Boolean).join("\u00a0");

/** The name to use in a sentence. */
export function nameOf(person: Named) {
  const name = displayName(person);
  if (hasBotsName(person) || person.program) {
    return pgettext("name", "%(name)s (%(tag)s)", { name, tag: tagOf(person) });
  }
  const whole = isGhost(person) ? pgettext("name", "%(name)s’s ghost", { name }) : isolate(name);
  return unbroken(whole, isolate(person.mark ?? ""));
}

export const listOf = (people: Named[]) => andList(people.map(nameOf));

export function tagOf(person: Named) {
  if (hasBotsName(person)) {
    const tag = isGhost(person) ? pgettext("tag", "ghost of a bot") : pgettext("tag", "bot");
    return unbroken(person.mark, tag);
  }
  if (person.program) {
    const tag = isGhost(person) ? pgettext("tag", "program’s ghost") : pgettext("tag", "program");
    return unbroken(person.mark, tag);
  }
  if (isGhost(person)) return unbroken(person.mark, pgettext("tag", "ghost"));
  return unbroken(person.mark, person.hinted && pgettext("tag", "hinted"));
}

const LONG_NAME = 9;

/** Whether a name needs smaller letters. */
export const hasLongName = (person: Named) => displayName(person).length > LONG_NAME;

/** Whether a name has a word that a narrow column would break. */
export const hasLongWord = (person: Named) => /\S{13}/.test(displayName(person));

/** A row for each board. A shared one goes by its first player's key, as its record does. */
export const gamesOf = ({ together, standings }: Api.Race): Api.Standing[] =>
  together
    ? standings.slice(0, 1).map((row) => ({
      ...row,
      name: listOf(standings),
      mark: "",
      program: false,
    }))
    : standings;

/** Whether one of `gamesOf(race)` is the game of the player `you`. */
export const isOwn = (game: Api.Standing, race: Api.Race, you: string | null) =>
  race.together ? you !== null : game.player === you;
