/** Steps through a game on its admin page. The server has worked out the boards, and lists the moves. */

import { render } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { find, findAll, readJson } from "@/emperor_site/frontend/dom.ts";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { useListener } from "@/games/frontend/common/hooks.ts";
import { boardsAlong, type Step } from "@/games/frontend/races/replay/steps.ts";
import { COLUMNS, parseShift, rankLabel } from "@/games/frontend/table/board.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import { cardName } from "@/games/frontend/table/words.ts";

interface Replay {
  board: Api.Board;
  steps: Step[];
  /** As dealt: each column's from the bottom up, and the stock's from the first to be drawn. */
  face_down: { columns: string[][]; stock: string[] };
}

const SUIT_SIGNS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };

const { board, steps, face_down: faceDown } = readJson<Replay>("replay-boards");
const boards = boardsAlong(board, steps);
const log = find("#replay-log");
/** The row of each step but the deal. */
const rows = findAll(".replays", log);
const tellingMoves = findAll(".telling-moves button");

/** The board with its columns' face-down cards turned up, and the marks that set them apart. */
function withHiddenCards(board: Api.Board) {
  const columns = board.columns.map(({ hidden, cards }, index) => ({
    hidden: 0,
    cards: [...faceDown.columns[index].slice(0, hidden), ...cards],
  }));
  const revealed = Object.fromEntries(board.columns.map(({ hidden }, n) => [COLUMNS[n], hidden]));
  return { board: { ...board, columns }, marks: { held: null, targets: [], revealed } };
}

/** A move turns up the top card of the waste, or of the column that it leaves. */
const pointersToTurnedCard = ({ move }: Step) => ({
  cards: [{ pile: parseShift(move)?.from ?? "w", depth: 1 }],
});

function HiddenCards({ stock }: { stock: number }) {
  return (
    <div class="hidden-cards">
      <p>
        {gettext("The player cannot see the shaded cards.")}
        {SENTENCE_GAP}
        {stock ? gettext("The stock, next card first:") : gettext("The stock is empty.")}
      </p>
      <ol id="replay-stock">
        {faceDown.stock.slice(faceDown.stock.length - stock).map((card) => (
          <li data-card={card}>
            <span role="img" aria-label={cardName(card)}>
              {rankLabel(card[0]) + SUIT_SIGNS[card[1]]}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Stepper() {
  const [made, setMade] = useState(0);
  const [showsHidden, setShowsHidden] = useState(false);
  const shown = useMemo(
    () => showsHidden ? withHiddenCards(boards[made]) : { board: boards[made] },
    [made, showsHidden],
  );
  const telling = tellingMoves.find(({ dataset }) => Number(dataset.seq) === made);
  const row = made ? rows[made - 1] : undefined;
  useLayoutEffect(() => {
    for (const element of [row, telling]) element?.setAttribute("aria-current", "step");
    return () => [row, telling].forEach((element) => element?.removeAttribute("aria-current"));
  }, [row]);

  /** Also brings the move into view, without scrolling the page as scrollIntoView would. */
  function goTo(step: number) {
    const within = Math.max(0, Math.min(step, steps.length));
    setMade(within);
    log.scrollTop = within * (rows[0]?.offsetHeight ?? 0) - log.clientHeight / 2;
  }

  useListener(log, "click", ({ target }) => {
    const index = rows.findIndex((row) => row.contains(target as Node));
    if (index >= 0) setMade(index + 1);
  });

  useListener(document, "click", ({ target }) => {
    const pressed = tellingMoves.find((button) => button.contains(target as Node));
    if (!pressed) return;
    goTo(Number(pressed.dataset.seq));
    find("#replay-table").scrollIntoView({ block: "nearest" });
  });

  useListener(document, "keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    const step = { Home: 0, ArrowLeft: made - 1, ArrowRight: made + 1, End: steps.length }[key];
    // Fields keep their own keys, and the browser its shortcuts.
    const inField = target instanceof HTMLInputElement && target.type !== "checkbox";
    if (step === undefined || inField || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    goTo(step);
  });

  const caption = row
    ? gettext("Move %(number)s of %(total)s: %(move)s", {
      number: made,
      total: steps.length,
      move: row.children[1].textContent,
    })
    : gettext("The deal");
  const button = (label: string, key: string, step: number) => (
    <button
      type="button"
      class="button"
      title={key}
      onClick={() => goTo(step)}
    >
      {label}
    </button>
  );
  return (
    <>
      <CardTable
        id="replay-table"
        {...shown}
        pointers={telling && pointersToTurnedCard(steps[made - 1])}
      />
      <div class="replay-controls" role="group" aria-label={gettext("Step through the game")}>
        {button(pgettext("the first position", "Deal"), pgettext("key", "Home"), 0)}
        {button(gettext("Back"), pgettext("key", "Left arrow"), made - 1)}
        <input
          type="range"
          id="replay-slider"
          aria-label={gettext("Move")}
          aria-valuetext={caption}
          max={steps.length}
          value={made}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
        {button(gettext("Next"), pgettext("key", "Right arrow"), made + 1)}
        {button(gettext("End"), pgettext("key", "End"), steps.length)}
        <output id="replay-caption" for="replay-slider">{caption}</output>
        <label>
          <input
            type="checkbox"
            checked={showsHidden}
            onChange={({ currentTarget }) => setShowsHidden(currentTarget.checked)}
          />
          {gettext("Show the hidden cards")}
        </label>
      </div>
      {showsHidden && <HiddenCards stock={boards[made].stock} />}
    </>
  );
}

render(<Stepper />, find("#replay-stepper"));
