/** What this browser keeps between pages. Where storage is blocked, it keeps nothing. */

/** @typedef {"localStorage" | "sessionStorage"} Store */

const OF_A_GAME = "game ";
/** A game ends at the latest 30 days after its last move. */
const KEPT_MS = 31 * 24 * 3600 * 1000;

/** @type {(key: string, store?: Store) => string | null} */
export function recall(key, store = "localStorage") {
  try {
    return globalThis[store].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string | null, store?: Store) => void} Null forgets it. */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) globalThis[store].removeItem(key);
    else globalThis[store].setItem(key, value);
  } catch {
    // It then lasts only as long as the page.
  }
}

/**
 * A note about one game, which outlasts the tab and is shared by all tabs.
 * @template Value
 */
export class GameNote {
  #key;
  /** @type {string | null} */
  #seen = null;

  /** @param {string} name */
  constructor(name) {
    this.#key = OF_A_GAME + name;
  }

  /** @returns {Value | undefined} What another page has written since this one last looked. */
  news() {
    const before = this.#seen;
    this.#seen = recall(this.#key);
    return this.#seen === before ? undefined : parse(this.#seen)?.value;
  }

  /** @param {Value | null} value Null throws the note away. */
  write(value) {
    remember(this.#key, value && JSON.stringify({ at: Date.now(), value }));
    this.#seen = recall(this.#key);
  }
}

/** The names of all the notes. */
export function gameNotes() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OF_A_GAME));
    return keys.map((key) => key.slice(OF_A_GAME.length));
  } catch {
    return [];
  }
}

/** Throws away the notes of games that were never opened again. */
export function forgetOldGames() {
  for (const key of gameNotes().map((name) => OF_A_GAME + name)) {
    if (Date.now() - (parse(recall(key))?.at ?? 0) > KEPT_MS) remember(key, null);
  }
}

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
