/** Playing by keyboard. The help sheet lists these keys. */

import { COLUMNS, FOUNDATIONS, PILES } from "../../table/board.ts";
import type { Table } from "../../table/table.ts";
import type { Hand } from "./hand.ts";

/** Where keys mean something else. */
const ELSEWHERE = "input, textarea, select, dialog";

const keyOf = (column: string) => column.slice(-1);

/**
 * A letter goes by what is printed on its key, wherever the layout puts it. In another alphabet it
 * goes by the key's place, and so does a digit, which on some keyboards needs Shift.
 */
export function keyName({ key, code }: { key: string; code: string }) {
  const byPlace = /^Digit\d$/.test(code)
    ? key !== "?"
    : /^Key[A-Z]$/.test(code) && /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key);
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/** With Ctrl or ⌘, only the usual keys for undo and redo are the table's. ⌘Y is the browser's. */
function editingKey(event: KeyboardEvent) {
  const key = keyName(event);
  if (key === "z") return event.shiftKey ? "y" : "z";
  return key === "y" && event.ctrlKey && !event.shiftKey ? "y" : null;
}

/**
 * @param runs Whether a key picks up a whole run, or only the top card.
 * @param more What further keys do.
 */
export function watchKeys(
  table: Table,
  hand: Hand,
  runs: boolean,
  more: Record<string, () => void>,
) {
  const { element, piles, signal } = table;
  let cursor = "stock";

  /** @param pile The table is one stop for Tab, at this pile. */
  const point = (pile: string) => {
    piles[cursor].element.tabIndex = -1;
    piles[cursor = pile].element.tabIndex = 0;
  };
  const focus = (pile: string) => {
    piles[pile].element.focus({ preventScroll: true });
    element.classList.add("keyed");
  };
  const choose = (pile: string) => {
    focus(pile);
    hand.tap({ pile, count: runs ? Infinity : 1, loose: true }, true);
  };
  const walk = (step: number) =>
    focus(PILES.at((PILES.indexOf(cursor) + step) % PILES.length) ?? cursor);

  /** They work wherever the focus is. */
  const shortcuts: Record<string, () => void> = {
    ...Object.fromEntries(COLUMNS.map((pile) => [keyOf(pile), () => choose(pile)])),
    w: () => choose("w"),
    d: () => hand.tap({ pile: "stock", count: 1 }, false),
    f: () => hand.sendHome(cursor),
    u: () => hand.undo(),
    z: () => hand.undo(),
    r: () => hand.redo(),
    y: () => hand.redo(),
    escape: () => hand.tap(null, false),
    ...more,
  };
  /** They leave buttons and lists their own use of them. */
  const onTable: Record<string, () => void> = {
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
    const { target, altKey, ctrlKey, metaKey, repeat } = event;
    if (!(target instanceof Element) || target.closest(ELSEWHERE)) return;
    const key = ctrlKey || metaKey ? editingKey(event) : keyName(event);
    if (altKey || !key) return;
    const atTable = target.matches("body, h1, #table, #table .pile");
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
