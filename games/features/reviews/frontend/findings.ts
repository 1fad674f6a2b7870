/** A review's findings in words. They claim only what the solver has proven. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { cardCount, isSprint } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import type { Step } from "@/games/frontend/races/replay/steps.ts";

/** A position to look at: the one after `seq` moves. */
export interface Position {
  seq: number;
  title: string;
  words: string;
  marks?: Api.Mark[];
  /** The better line, if it starts here. */
  line?: Step[];
}

/** The game that was reviewed. */
export interface Subject {
  game: Api.Standing;
  isOwn: boolean;
  race: Pick<Api.Race, "target" | "head_start">;
}

export function findingsOf(review: Api.Review, subject: Subject) {
  const { verdict, turning_point: turn, slip, lost_at } = review;
  const line = review.steps as Step[];
  const seq = review.winnable_at ?? -1;
  const words = wordsAbout(subject);

  const slips: Position[] = !slip ? [] : [{
    ...slip,
    title: gettext("A missed chance, at move %(number)s.", { number: slip.seq + 1 }),
    words: sentences(
      explain(slip, subject),
      slip.seq < seq && gettext("It did not cost the game."),
    ),
  }];
  const lastWinnable = (title: string): Position => ({
    seq,
    title,
    words: ngettext(
      "The better line gets there in %(count)s more move.",
      "The better line gets there in %(count)s more moves.",
      line.length,
    ),
    line,
  });
  const findings = (positions: Position[], ...text: (string | false)[]) => ({
    summary: sentences(whichTry(review, subject.game), ...text),
    positions,
  });

  if (turn) {
    const title = gettext("Move %(number)s.", { number: turn.seq + 1 });
    return findings(
      [{ ...turn, title, words: explain(turn, subject), line }, ...slips],
      words.winnableBefore(seq + 1),
      gettext("After it, no way was found."),
      verdict === "unlucky" && badLuck(),
    );
  }
  if (verdict === "undecided") {
    return findings(
      [lastWinnable(gettext("The last win that was found.")), ...slips],
      words.winnableBefore(seq + 1),
      lost_at === null
        ? gettext("After that, the search could not tell whether there was still a way.")
        : gettext(
          "After move %(number)s, no way was found. The search could not tell which move made the difference.",
          { number: lost_at },
        ),
    );
  }
  if (verdict === "winnable") {
    const summary = subject.game.restarts ? words.winnableAfterTry : words.winnableAfterGame;
    return findings([...slips, lastWinnable(gettext("The last position."))], summary);
  }
  if (verdict === "won") return findings(slips, slip ? words.wonWithSlip : words.won);
  return findings(
    slips,
    gettext("No win was found, even from the deal. It may have been bad luck from the start."),
  );
}

/** Each sentence for the reader or for another player, and for a sprint or a whole game. */
function wordsAbout({ game, isOwn, race }: Subject) {
  const [name, cards] = [nameOf(game), cardCount(race.target)];
  if (isOwn && isSprint(race)) {
    return {
      winnableBefore: (number: number) =>
        gettext("Before move %(number)s, you could still have reached %(cards)s.", {
          number,
          cards,
        }),
      winnableAfterGame: gettext("Where the game ended, you could still have reached %(cards)s.", {
        cards,
      }),
      winnableAfterTry: gettext("Where that try ended, you could still have reached %(cards)s.", {
        cards,
      }),
      won: gettext("You reached %(cards)s.", { cards }),
      wonWithSlip: gettext("You reached %(cards)s, with a chance missed on the way.", { cards }),
    };
  }
  if (isOwn) {
    return {
      winnableBefore: (number: number) =>
        gettext("Before move %(number)s, you could still have won.", { number }),
      winnableAfterGame: gettext("Where the game ended, you could still have won."),
      winnableAfterTry: gettext("Where that try ended, you could still have won."),
      won: gettext("You won."),
      wonWithSlip: gettext("You won, with a chance missed on the way."),
    };
  }
  if (isSprint(race)) {
    return {
      winnableBefore: (number: number) =>
        gettext("Before move %(number)s, %(name)s could still have reached %(cards)s.", {
          number,
          name,
          cards,
        }),
      winnableAfterGame: gettext(
        "Where the game ended, %(name)s could still have reached %(cards)s.",
        { name, cards },
      ),
      winnableAfterTry: gettext(
        "Where that try ended, %(name)s could still have reached %(cards)s.",
        { name, cards },
      ),
      won: gettext("%(name)s reached %(cards)s.", { name, cards }),
      wonWithSlip: gettext("%(name)s reached %(cards)s, with a chance missed on the way.", {
        name,
        cards,
      }),
    };
  }
  return {
    winnableBefore: (number: number) =>
      gettext("Before move %(number)s, %(name)s could still have won.", { number, name }),
    winnableAfterGame: gettext("Where the game ended, %(name)s could still have won.", { name }),
    winnableAfterTry: gettext("Where that try ended, %(name)s could still have won.", { name }),
    won: gettext("%(name)s won.", { name }),
    wonWithSlip: gettext("%(name)s won, with a chance missed on the way.", { name }),
  };
}

function whichTry({ try_number }: Api.Review, { restarts, best }: Api.Standing) {
  if (!restarts) return "";
  const values = { number: try_number ?? 1, total: restarts + 1 };
  return best
    ? gettext("This is about try %(number)s of %(total)s, which set the score.", values)
    : gettext("This is about try %(number)s of %(total)s, the longest.", values);
}

/** The choice of a sprint that mattered most. */
export function choiceOf({ choice, verdict }: Api.Review, subject: Subject): Position | null {
  if (!choice) return null;
  const { kind, seq, cost, unlucky } = choice;
  const number = seq + 1;
  const titles = {
    lost: cost
      ? gettext("After move %(number)s, no way was found but to start over.", { number })
      : gettext("Move %(number)s.", { number }),
    doubtful: gettext("It may have been move %(number)s.", { number }),
    costly: ngettext(
      "Move %(number)s cost about %(count)s move.",
      "Move %(number)s cost about %(count)s moves.",
      cost ?? 0,
      { number },
    ),
    breakthrough: gettext("Move %(number)s broke through.", { number }),
  };
  const words = sentences(
    explain(choice, subject),
    unlucky && verdict !== "unlucky" && badLuck(), // or else the summary says it
  );
  return { ...choice, title: titles[kind], words, line: choice.steps as Step[] };
}

const badLuck = () => gettext("It was bad luck: on the cards in view, a hint gives the same move.");

function explain(moment: Api.Moment, { race }: Subject) {
  return sentences(
    moment.seq < (race.head_start ?? 0) && gettext("This was before the practice began."),
    moment.played,
    moment.instead,
  );
}
