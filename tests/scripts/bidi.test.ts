import { deepStrictEqual as equal } from "node:assert/strict";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { signed } from "@/games/frontend/common/format.ts";
import { listOf, nameOf } from "@/games/frontend/common/players.ts";

const LAYLA = "ليلى";
const MARKS = { "\u200e": ">", "\u200f": "<", "\u2068": "[", "\u2069": "]", "\u00a0": " " };

const shown = (text) => [...text].map((letter) => MARKS[letter] ?? letter).join("");
const wins = (name) => shown(gettext("%(name)s wins", { name }));

function fromTheRight(name, body) {
  Deno.test(name, () => {
    globalThis.document = { dir: "rtl" };
    try {
      body();
    } finally {
      delete globalThis.document;
    }
  });
}

Deno.test("an English sentence isolates only a name that runs the other way", () => {
  equal(wins("Ada!"), "Ada! wins");
  equal(wins(LAYLA), `>[${LAYLA}] wins`);
  equal(shown(labels(LAYLA, false, "3 cards")), `>[${LAYLA}] · 3 cards`);
  const { children } = gettextJsx("%(name)s wins", { name: LAYLA }).props;
  equal(shown(children.flat().join("")), `>[${LAYLA}] wins`);
});

Deno.test("each name of a list is isolated once, apart from its number and its ghost", () => {
  const people = [{ name: LAYLA, mark: "#27" }, { name: "Bo" }, { name: LAYLA, kind: "ghost" }];
  equal(wins(listOf(people)), `>[${LAYLA}] #27, Bo and >[${LAYLA}]’s ghost wins`);
});

fromTheRight("an Arabic sentence isolates Latin names and signed numbers", () => {
  equal(wins(LAYLA), `${LAYLA} wins`);
  equal(wins("Ada!"), "<[Ada!] wins");
  equal(wins(`Ada ${LAYLA}`), `<[Ada ${LAYLA}] wins`);
  equal(wins(nameOf({ name: "Sam", mark: "#27" })), "<[Sam] <[#27] wins");
  equal(shown(signed(5)), "<[+5]");
});
