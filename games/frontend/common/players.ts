/** Who is who in the standings: people, bots and ghosts, and those who share a board. */

import type { LiveRace } from "../live/race.ts";

const names = new Intl.ListFormat("en-GB");

export const isGhost = ({ kind }: { kind?: string }) => kind === "ghost";

export const isBot = ({ kind }: { kind?: string }) => kind === "bot";

export const isPerson = (row: { kind?: string }) => !isBot(row) && !isGhost(row);

export type Named = { name: string; mark?: string; kind?: string };

/** @param row As a sentence has it. */
export const nameOf = (row: Named) =>
  spaced(isGhost(row) ? `${row.name}’s ghost` : row.name, row.mark);

const spaced = (...words: (string | undefined)[]) => words.filter(Boolean).join("\u00a0");

export const listOf = (people: Named[]) => names.format(people.map(nameOf));

/** @param row What stands by its name. */
export const tagOf = (row: { kind?: string; mark?: string; hinted?: boolean }) =>
  spaced(row.mark, isBot(row) ? "bot" : isGhost(row) ? "ghost" : row.hinted ? "hinted" : "");

const LONG_NAME = 9;

/** @param row Whether its name needs smaller letters. */
export const isLong = ({ name }: { name: string }) => name.length > LONG_NAME;

const COLOURS = 8;

const keysInOrder: WeakMap<Api.Standing[], string[]> = new WeakMap();

/**
 * The number of a player's colour. It stays the same whatever the places, and through rematches.
 */
export function colourOf(player: string, { standings }: Api.Race): string {
  const keys = keysInOrder.get(standings) ?? standings.map((row) => row.player).sort();
  keysInOrder.set(standings, keys);
  return String(Math.max(0, keys.indexOf(player)) % COLOURS);
}

/** The owner, whenever they are there, and else whoever stands in for them. */
export function hostOf(live: LiveRace) {
  const { owner, host, standings } = live.race;
  const there = standings.find(({ player }) => player === owner && !live.isAway(player));
  return there ?? standings.find(({ player }) => player === host);
}

/** A row for each board. A shared one goes by its first player's key, as its record does. */
export const gamesOf = ({ together, standings }: Api.Race): Api.Standing[] =>
  together
    ? standings.slice(0, 1).map((row) => ({ ...row, name: listOf(standings), mark: "" }))
    : standings;

export const isOwn = ({ player }: Api.Standing, { race, you }: LiveRace): boolean =>
  race.together ? you !== null : player === you;
