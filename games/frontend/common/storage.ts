/** What this browser keeps between pages. Where storage is blocked, it keeps nothing. */

export type Store = "localStorage" | "sessionStorage";

const OF_A_GAME = "game ";
/** A game ends at the latest 30 days after its last move. */
const KEPT_MS = 31 * 24 * 3600 * 1000;

export function recall(key: string, store: Store = "localStorage"): string | null {
  try {
    return globalThis[store].getItem(key);
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(key: string, value: string | null, store: Store = "localStorage") {
  try {
    if (value === null) globalThis[store].removeItem(key);
    else globalThis[store].setItem(key, value);
  } catch {
    // It then lasts only as long as the page.
  }
}

/** A note about one game, which outlasts the tab and is shared by all tabs. */
export class GameNote<Value> {
  #key;
  #seen: string | null = null;

  constructor(name: string) {
    this.#key = OF_A_GAME + name;
  }

  /** @returns What another page has written since this one last looked. */
  readIfChanged(): Value | undefined {
    const before = this.#seen;
    this.#seen = recall(this.#key);
    return this.#seen === before ? undefined : parse(this.#seen)?.value;
  }

  /** @param value Null throws the note away. */
  write(value: Value | null) {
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

function parse(text: string | null) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
