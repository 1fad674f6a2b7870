/** Playing by keyboard. The help sheet lists these keys. */

import { COLUMNS, FOUNDATIONS, PILES } from "../../table/board.js";

/** Where keys mean something else. */
const ELSEWHERE = "input, textarea, select, dialog";

/** @param {string} column */
const keyOf = (column) => column.slice(-1);

/**
 * A letter goes by what is printed on its key, wherever the layout puts it. In another alphabet it
 * goes by the key's place, and so does a digit, which on some keyboards needs Shift.
 * @param {{key: string, code: string}} event
 */
export function keyName({ key, code }) {
  const byPlace = /^Digit\d$/.test(code)
    ? key !== "?"
    : /^Key[A-Z]$/.test(code) && /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key);
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/**
 * @param {import("../../table/table.js").Table} table
 * @param {import("./hand.js").Hand} hand
 * @param {boolean} runs Whether a key picks up a whole run, or only the top card.
 * @param {Record<string, () => void>} more What further keys do.
 */
export function watchKeys(table, hand, runs, more) {
  const { element, piles, signal } = table;
  let cursor = "stock";

  /** @param {string} pile The table is one stop for Tab, at this pile. */
  const point = (pile) => {
    piles[cursor].element.tabIndex = -1;
    piles[cursor = pile].element.tabIndex = 0;
  };
  /** @param {string} pile */
  const focus = (pile) => {
    piles[pile].element.focus({ preventScroll: true });
    element.classList.add("keyed");
  };
  /** @param {string} pile */
  const choose = (pile) => {
    focus(pile);
    hand.tap({ pile, count: runs ? Infinity : 1, loose: true }, true);
  };
  /** @param {number} step */
  const walk = (step) => focus(PILES.at((PILES.indexOf(cursor) + step) % PILES.length) ?? cursor);

  /** @type {Record<string, () => void>} They work wherever the focus is. */
  const shortcuts = {
    ...Object.fromEntries(COLUMNS.map((pile) => [keyOf(pile), () => choose(pile)])),
    w: () => choose("w"),
    d: () => hand.tap({ pile: "stock", count: 1 }, false),
    f: () => hand.sendHome(cursor),
    u: () => hand.undo(),
    z: () => hand.undo(),
    escape: () => hand.tap(null, false),
    ...more,
  };
  /** @type {Record<string, () => void>} They leave buttons and lists their own use of them. */
  const onTable = {
    " ": shortcuts.d,
    enter: () => choose(cursor),
    arrowleft: () => walk(-1),
    arrowright: () => walk(1),
    arrowup: () => hand.regrip(1),
    arrowdown: () => hand.regrip(-1),
    home: () => focus("stock"),
    end: () => focus(FOUNDATIONS[0]),
  };

  for (const pile of PILES) {
    const place = piles[pile].element;
    place.role = "button";
    place.tabIndex = pile === cursor ? 0 : -1;
    place.addEventListener("focus", () => point(pile), { signal });
    // A screen reader clicks without a pointer.
    place.addEventListener("click", ({ detail }) => detail || choose(pile), { signal });
  }
  for (const column of COLUMNS) piles[column].counter.dataset.key = keyOf(column);
  element.addEventListener("pointerdown", () => element.classList.remove("keyed"), { signal });

  document.addEventListener("keydown", (event) => {
    const { target, altKey, ctrlKey, metaKey, shiftKey, repeat } = event;
    if (!(target instanceof Element) || target.closest(ELSEWHERE)) return;
    const key = keyName(event);
    if (altKey || ((ctrlKey || metaKey) && (key !== "z" || shiftKey))) return;
    const atTable = target === document.body || target.matches("#table, #table .pile");
    const action = shortcuts[key] ?? (atTable && onTable[key]);
    if (key === "tab") element.classList.add("keyed");
    if (!action) return;
    event.preventDefault();
    // A key that is held down would run through a stock that has no redeal.
    if (repeat && !key.startsWith("arrow")) return;
    // As with a tap, since the waste hides the table on which the key would act.
    if (table.spread) table.spread = false;
    else action();
  }, { signal });
}
