/** The other players at a shared board. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useListener, useOnChange, useTimeout } from "../../common/hooks.ts";
import { nameOf } from "../../common/players.ts";
import { cardsOf, grownPile, isColumn, parseShift, PILES } from "../../table/board.ts";
import type { Table } from "../../table/table.ts";
import { pileName } from "../../table/words.ts";
import type { Say } from "./narrator.tsx";
import type { PlayView } from "./own-game.ts";

const LABEL_SHOWN_MS = 2500;

interface PartnersMove {
  seq: number;
  name: string;
  /** Where the cards went. */
  pile: string;
}

/**
 * Whether autoplay is this browser's to make. If every browser at a shared board made it, all but
 * one would be refused, so it falls to whoever moved last.
 */
export function hasAutoplay({ race, game, you, away }: PlayView) {
  const firstPresent = race.standings.find(({ player }) => !away.includes(player));
  return !race.together || (game.last ?? firstPresent)?.player === you;
}

/** Announces each partner's move, reports the piles that it changed, and returns the latest. */
export function usePartnersMoves(
  { race, game, you }: PlayView,
  say: Say,
  onChanged: (piles: string[]) => void,
) {
  const [latest, setLatest] = useState<PartnersMove | null>(null);
  useOnChange(game, (before) => {
    const { last, seq, board } = game;
    if (!last || seq === before.seq || last.player === you) return;
    const name = nameOf(
      race.standings.find(({ player }) => player === last.player) ?? { name: "" },
    );
    const pile = grownPile(before.board, board);
    say(describePartnersMove(name, last.move, pile));
    if (pile) setLatest({ seq, name, pile });
    const changed = PILES.filter((each) =>
      cardsOf(before.board, each).join() !== cardsOf(board, each).join()
    );
    if (changed.length) onChanged(changed);
  });
  return latest;
}

function describePartnersMove(name: string, move: string, grown?: string) {
  const shift = parseShift(move);
  if (shift?.to === "f") return gettext("%(name)s sent a card home.", { name });
  if (shift) {
    const pile = pileName(grown && isColumn(grown) ? grown : shift.to);
    return shift.count > 1
      ? gettext("%(name)s moved a run to %(pile)s.", { name, pile })
      : gettext("%(name)s moved a card to %(pile)s.", { name, pile });
  }
  if (move === "draw") return gettext("%(name)s drew a card.", { name });
  return move === "undo"
    ? gettext("%(name)s took a move back.", { name })
    : gettext("%(name)s started over.", { name });
}

/** Puts a partner's name on the card that they have moved, for a moment. */
export function MoverLabel({ move, table }: { move: PartnersMove; table: Table }) {
  const [place, setPlace] = useState(() => {
    const pile = table.layout?.piles[move.pile];
    return pile?.cards.at(-1) ?? pile;
  });
  useTimeout(() => setPlace(undefined), LABEL_SHOWN_MS);
  useListener(table.element, "resize", () => setPlace(undefined));
  return place && (
    <bdi class="mover" aria-hidden="true" style={{ "--x": `${place.x}px`, "--y": `${place.y}px` }}>
      {move.name}
    </bdi>
  );
}
