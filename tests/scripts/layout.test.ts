import { deepStrictEqual as equal, ok } from "node:assert/strict";
import { COLUMNS } from "@/games/frontend/table/board.ts";
import { arrange } from "@/games/frontend/table/layout.ts";

/** The room that the table has on each screen. */
const TABLES = [[360, 436], [390, 690], [472, 360], [633, 390], [1030, 716], [1490, 1028]];

/** A deal whose third column has grown to so many face-up cards. */
function lay([width, height], faceUp = 1, choices = {}) {
  const columns = COLUMNS.map((pile) => ({
    hidden: 3,
    cards: Array(pile === "t3" ? faceUp : 1).fill("5H"),
  }));
  const board = { columns, foundations: Array(8).fill(0), waste: ["2C"], stock: 40 };
  const all = { spread: false, stockLeft: false, played: true, panel: null, ...choices };
  return arrange(board, { width, height }, all);
}

const footOf = ({ piles, cardHeight }, pile) => piles[pile].cards.at(-1).y + cardHeight;

Deno.test("on a tall phone, a deal's playable cards reach past the middle of the table", () => {
  ok(footOf(lay([390, 690]), "t1") > 370);
});

Deno.test("a column of up to seven cards grows without moving any", () => {
  for (const size of TABLES) {
    const [before, after] = [lay(size, 1), lay(size, 4)].map(({ piles }) => piles.t3.cards);
    equal(after.slice(0, 4), before, String(size));
  }
});

Deno.test("a longer column stays in its place, and leaves the others as they were", () => {
  for (const size of TABLES) {
    const long = lay(size, 13);
    ok(footOf(long, "t3") <= long.piles.t3.y + long.piles.t3.height + 1, String(size));
    equal({ ...long.piles, t3: null }, { ...lay(size).piles, t3: null });
  }
});

Deno.test("only a column that would reach under a panel closes up", () => {
  for (const size of TABLES) {
    const open = lay(size, 13);
    const { y, height } = open.piles.t3;
    const panel = { x: 0, y: y + height - 70, width: size[0], height: 70 };
    const closed = lay(size, 13, { panel });
    ok(footOf(open, "t3") > panel.y && footOf(closed, "t3") <= panel.y, String(size));
    equal({ ...closed.piles, t3: null }, { ...open.piles, t3: null });
  }
});

Deno.test("the waste's button is large enough for a finger", () => {
  for (const size of TABLES) {
    const { width, height } = lay(size).wasteButton;
    ok(Math.min(width, height) >= 44, String(size));
  }
});

Deno.test("a watched board of any size has its foundations above its columns", () => {
  for (const size of [[160, 90], [340, 190], ...TABLES]) {
    const { f8, t1 } = lay(size, 1, { played: false }).piles;
    ok(f8.y + f8.height < t1.y, String(size));
  }
});
