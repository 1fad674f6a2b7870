/** Who is who in the standings: people, bots and ghosts, and those who share a board. */

const names = new Intl.ListFormat("en-GB");

/** @param {{kind?: string}} row */
export const isGhost = ({ kind }) => kind === "ghost";

/** @param {{kind?: string}} row */
export const isBot = ({ kind }) => kind === "bot";

/** @param {{kind?: string}} row */
export const isPerson = (row) => !isBot(row) && !isGhost(row);

/** @typedef {{name: string, mark?: string, kind?: string}} Named */

/** @param {Named} row As a sentence has it. */
export const nameOf = (row) => spaced(isGhost(row) ? `${row.name}’s ghost` : row.name, row.mark);

/** @param {(string | undefined)[]} words */
const spaced = (...words) => words.filter(Boolean).join("\u00a0");

/** @param {Named[]} people */
export const listOf = (people) => names.format(people.map(nameOf));

/** @param {{kind?: string, mark?: string, hinted?: boolean}} row What stands by its name. */
export const tagOf = (row) =>
  spaced(row.mark, isBot(row) ? "bot" : isGhost(row) ? "ghost" : row.hinted ? "hinted" : "");

const LONG_NAME = 9;

/** @param {{name: string}} row Whether its name needs smaller letters. */
export const isLong = ({ name }) => name.length > LONG_NAME;

const COLOURS = 8;

/** @type {WeakMap<Api.Standing[], string[]>} */
const keysInOrder = new WeakMap();

/**
 * The number of a player's colour. It stays the same whatever the places, and through rematches.
 * @type {(player: string, race: Api.Race) => string}
 */
export function colourOf(player, { standings }) {
  const keys = keysInOrder.get(standings) ?? standings.map((row) => row.player).sort();
  keysInOrder.set(standings, keys);
  return String(Math.max(0, keys.indexOf(player)) % COLOURS);
}

/**
 * The owner, whenever they are there, and else whoever stands in for them.
 * @param {import("../live/race.js").LiveRace} live
 */
export function hostOf(live) {
  const { owner, host, standings } = live.race;
  const there = standings.find(({ player }) => player === owner && !live.isAway(player));
  return there ?? standings.find(({ player }) => player === host);
}

/**
 * A row for each board. A shared one goes by its first player's key, as its record does.
 * @param {Api.Race} race
 * @returns {Api.Standing[]}
 */
export const gamesOf = ({ together, standings }) =>
  together
    ? standings.slice(0, 1).map((row) => ({ ...row, name: listOf(standings), mark: "" }))
    : standings;

/** @type {(game: Api.Standing, live: import("../live/race.js").LiveRace) => boolean} */
export const isOwn = ({ player }, { race, you }) => race.together ? you !== null : player === you;
