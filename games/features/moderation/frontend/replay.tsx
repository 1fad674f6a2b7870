/** Steps through a game on its admin page. The server has worked out every board. */

import { boardsAlong } from "@/games/frontend/races/replay/steps.ts";
import { Table } from "@/games/frontend/table/table.ts";

const byId = (id: string) => (document.getElementById(id)) as HTMLElement;

const { board, steps } = JSON.parse(byId("replay-boards").textContent ?? "");
const boards = boardsAlong(board, steps);
const last = steps.length;

const table = new Table(byId("replay-table"));
const slider = (byId("replay-slider")) as HTMLInputElement;
const caption = byId("replay-caption");
const log = byId("replay-log");
/** The row of each step but the deal. */
const rows = Array.from((log.querySelectorAll(".replays")) as NodeListOf<HTMLElement>);

/** Where each key leads. A button names the key that it is. */
const KEYS: Record<string, () => number> = {
  Home: () => 0,
  ArrowLeft: () => current - 1,
  ArrowRight: () => current + 1,
  End: () => last,
};

let current = 0;

/** @param step How many moves have been made. */
function show(step: number) {
  rows[current - 1]?.removeAttribute("aria-current");
  current = Math.max(0, Math.min(step, last));

  table.show(boards[current]);

  const row = rows[current - 1];
  row?.setAttribute("aria-current", "step");
  slider.value = String(current);
  slider.ariaValueText = caption.textContent = row
    ? `Move ${current} of ${last}: ${row.children[1].textContent}`
    : "The deal";
}

/**
 * Shows a step and brings its move into view, without scrolling the page as scrollIntoView would.
 */
function goTo(step: number) {
  show(step);
  const rowHeight = rows[0]?.offsetHeight ?? 0;
  log.scrollTop = current * rowHeight - log.clientHeight / 2;
}

slider.max = String(last);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));

for (const button of document.querySelectorAll(".replay-controls button")) {
  button.addEventListener("click", () => goTo(KEYS[button.getAttribute("data-key") ?? ""]()));
}

log.addEventListener("click", ({ target }) => {
  const index = rows.findIndex((row) => row.contains(target as Node));
  if (index >= 0) show(index + 1);
});

document.addEventListener("keydown", (event) => {
  // Fields keep their own keys, and the browser its shortcuts.
  if (event.target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (event.key in KEYS) {
    event.preventDefault();
    goTo(KEYS[event.key]());
  }
});

show(0);
