/** Two games of a replay side by side: where they parted, and where the lead changed. */

import { useRef } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { clockAt } from "../../common/format.ts";
import { nameOf } from "../../common/players.ts";
import { captionOf } from "./captions.ts";
import { partingOf } from "./parting.ts";
import type { Timeline } from "./timeline.ts";

/** A point of the replay, and what there is to see at it. */
export interface Jump {
  made: number;
  text: string;
  /** If given, each game shows its move after so many, whatever the time. */
  nextMoves?: number[];
}

interface CompareProps {
  rivals: Api.Standing[];
  /** The chosen one's key, or nothing. */
  rival: string;
  isSeated: boolean;
  text?: string;
  onChoose(rival: string): void;
  onParting(): void;
  onNextLead(): void;
}

export function Compare(
  { rivals, rival, isSeated, text, onChoose, onParting, onNextLead }: CompareProps,
) {
  const root = useRef<HTMLDivElement>(null);
  // The boards are above. It waits until they are drawn, which changes the page's length.
  const scrollHere = () => requestAnimationFrame(() => root.current?.scrollIntoView(false));
  return (
    <div class="compare" ref={root} onChange={scrollHere}>
      <p role="status">{text || null}</p>
      <label for="rival">
        {isSeated ? gettext("Compare with") : gettext("Compare the winner with")}
      </label>
      <select
        id="rival"
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        <option value="">{gettext("Nobody")}</option>
        {rivals.map((row) => <option key={row.player} value={row.player}>{nameOf(row)}</option>)}
      </select>
      {rival && (
        <div class="jumps" onClick={scrollHere}>
          <button onClick={onParting}>
            {isSeated ? gettext("Where you parted") : gettext("Where they parted")}
          </button>
          <button data-repeats onClick={onNextLead}>
            {gettext("Next lead change")}
          </button>
        </div>
      )}
    </div>
  );
}

export function jumpToParting({ games }: Timeline, you: string | null): Jump {
  const seqs = partingOf(games[0], games[1]);
  const { moments } = games[0];
  const jump = { made: (moments[seqs[0] + 1] ?? moments[seqs[0]]).made, nextMoves: seqs };
  if (games.every(({ steps }, index) => seqs[index] === steps.length)) {
    return {
      ...jump,
      text: gettext("The games did not part for good. They ended on the same table."),
    };
  }
  const nextMoves = games.map((game, index) => {
    const who = game.row.player === you ? gettext("You") : nameOf(game.row);
    const step = game.steps[seqs[index]];
    if (!step) return gettext("%(name)s: made no more moves.", { name: who });
    const move = captionOf(game, seqs[index] + 1);
    return gettext("%(name)s: %(move)s (%(time)s).", { name: who, move, time: clockAt(step.ms) });
  });
  const hasRestarts = games.some(({ row }) => row.restarts);
  return { ...jump, text: sentences(describeParting(seqs[0], hasRestarts), ...nextMoves) };
}

function describeParting(moves: number, hasRestarts: boolean) {
  if (!moves) {
    return hasRestarts
      ? gettext("The first tries parted at the deal.")
      : gettext("The games parted at the deal.");
  }
  return hasRestarts
    ? ngettext(
      "The first tries parted after %(count)s move.",
      "The first tries parted after %(count)s moves.",
      moves,
    )
    : ngettext(
      "The games parted after %(count)s move.",
      "The games parted after %(count)s moves.",
      moves,
    );
}

/** To the first change of lead after `made` moves, or else to the first of all. */
export function jumpToNextLead(pair: Timeline, you: string | null, made: number): Jump {
  const [first, ...changes] = pair.leads;
  const lead = changes.find((change) => change.made > made) ?? changes[0] ?? first;
  if (!lead) return { made, text: gettext("Neither sent a card home.") };
  const name = nameOf(pair.gameOf(lead.player).row);
  if (lead === first) {
    const text = lead.player === you
      ? gettext("You led from the first card home, and the lead never changed.")
      : gettext("%(name)s led from the first card home, and the lead never changed.", { name });
    return { made: lead.made, text };
  }
  const text = sentences(
    lead.player === you
      ? ngettext(
        "You took the lead, with %(count)s card.",
        "You took the lead, with %(count)s cards.",
        lead.best,
      )
      : ngettext(
        "%(name)s took the lead, with %(count)s card.",
        "%(name)s took the lead, with %(count)s cards.",
        lead.best,
        { name },
      ),
    gettext("That is change %(number)s of %(total)s.", {
      number: changes.indexOf(lead) + 1,
      total: changes.length,
    }),
  );
  return { made: lead.made, text };
}
