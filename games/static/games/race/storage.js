/** What this browser keeps between pages. Where storage is blocked, it keeps nothing. */

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @type {(key: string, store?: Store) => string | null} */
export function recall(key, store = "localStorage") {
  try {
    return globalThis[store].getItem(key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string, store?: Store) => void} */
export function remember(key, value, store = "localStorage") {
  try {
    globalThis[store].setItem(key, value);
  } catch {
    // It then lasts only as long as the page.
  }
}
