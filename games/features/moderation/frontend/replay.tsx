/** Steps through a game on its admin page. The server has worked out the boards, and lists the moves. */

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { find, findAll, readJson } from "@/emperor_site/frontend/dom.ts";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { useListener } from "@/games/frontend/common/hooks.ts";
import { boardsAlong, type Step } from "@/games/frontend/races/replay/steps.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";

const { board, steps } = readJson<{ board: Api.Board; steps: Step[] }>("replay-boards");
const boards = boardsAlong(board, steps);
const log = find("#replay-log");
/** The row of each step but the deal. */
const rows = findAll(".replays", log);

function Stepper() {
  const [made, setMade] = useState(0);
  const row = made ? rows[made - 1] : undefined;
  useLayoutEffect(() => {
    row?.setAttribute("aria-current", "step");
    return () => row?.removeAttribute("aria-current");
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

  useListener(document, "keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    const step = { Home: 0, ArrowLeft: made - 1, ArrowRight: made + 1, End: steps.length }[key];
    // Fields keep their own keys, and the browser its shortcuts.
    if (step === undefined || target instanceof HTMLInputElement || altKey || ctrlKey || metaKey) {
      return;
    }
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
      <CardTable id="replay-table" board={boards[made]} />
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
      </div>
    </>
  );
}

render(<Stepper />, find("#replay-stepper"));
