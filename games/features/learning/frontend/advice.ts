/** The tips of a first game, and when each applies. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { cardsOf, COLUMNS, scoreOf } from "@/games/frontend/table/board.ts";
import { cardName } from "@/games/frontend/table/words.ts";
import type { Choices } from "@/games/frontend/races/play/choices.ts";

/** Its `move` is marked. */
export type Tip = { name: string; text: string; move?: string };

const FEW_LEFT = 10;

/** Those that apply, the most pressing first. */
export function* tipsFor(choices: Choices): Generator<Tip> {
  const { board, rulebook, target } = choices;
  const options = ["w", ...COLUMNS].flatMap((pile) => choices.options(pile));
  const top = (pile: string) => cardName(cardsOf(board, pile).at(-1) ?? "");
  const home = options.find(({ to }) => to === "f");
  const build = options.find(({ to, count }) =>
    to !== "f" && count === 1 && cardsOf(board, to)[0] !== undefined
  );
  const inSuit = rulebook.builds.includes("AC2C");

  if (home) {
    const text = gettext("The %(card)s can go home. Double-tap it.", { card: top(home.from) });
    yield { name: "home", text, move: `${home.from}-f` };
  }
  if (build) {
    const cards = { card: top(build.from), base: top(build.to) };
    yield {
      name: inSuit ? "build in suit" : "build",
      text: inSuit
        ? gettext("Build down in suit: tap the %(card)s, then the %(base)s.", cards)
        : gettext("Build down in alternate colours: tap the %(card)s, then the %(base)s.", cards),
      move: `${build.from}-${build.to}`,
    };
  }
  if (!options.length && board.stock) {
    yield {
      name: "draw",
      text: gettext("Nothing can move. Tap the stock to draw a card."),
      move: "draw",
    };
  }
  if (COLUMNS.some((column) => !cardsOf(board, column).length)) {
    const text = gettext(
      "An empty column takes any card. It is precious, so fill it only for a reason.",
    );
    yield { name: "gap", text };
  }
  if (board.waste.length > 1) {
    const text = gettext(
      "Each draw buries the last, and the stock goes round only once. Play what you can.",
    );
    yield { name: "buried", text };
  }
  if (scoreOf(board)) {
    const text = ngettext(
      "A card is home. Each pile goes on up in its suit, and %(count)s card wins.",
      "A card is home. Each pile goes on up in its suit, and %(count)s cards win.",
      target,
    );
    yield { name: "score", text };
  }
  if (COLUMNS.some((pile) => choices.grasp({ pile, count: 2 }))) {
    yield rulebook.runs
      ? { name: "runs", text: gettext("A whole run can move. Take it by its highest card.") }
      : {
        name: "one at a time",
        text: gettext("Cards move one at a time, so only a top card is free."),
      };
  }
  if (board.stock && board.stock <= FEW_LEFT) {
    yield {
      name: "few left",
      text: gettext("The stock is near its end, and there is no second pass."),
    };
  }
}
