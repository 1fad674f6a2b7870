/** A review's findings in words. They claim only what the solver has proven. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { formatTenths, sentences } from "@/emperor_site/frontend/intl.ts";
import { cardCount, isSprint } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";

/** A position to look at: the one after `seq` moves. */
export interface Position {
  seq: number;
  title: string;
  words: string;
  marks?: Api.Mark[];
  /** Whether the better line starts here. */
  hasLine?: boolean;
}

/** The game that was reviewed. */
export interface Subject {
  game: Api.Standing;
  isOwn: boolean;
  race: Pick<Api.Race, "target" | "head_start">;
}

export function findingsOf(review: Api.Review, subject: Subject) {
  const { verdict, turning_point: turn, slip, lost_at, steps } = review;
  const seq = review.winnable_at ?? -1;
  const words = wordsAbout(subject);

  const explain = (moment: Api.Moment) =>
    sentences(
      moment.seq < (subject.race.head_start ?? 0) && gettext("This was before the practice began."),
      moment.played,
      moment.instead,
    );
  const slips: Position[] = !slip ? [] : [{
    ...slip,
    title: gettext("A missed chance, at move %(number)s.", { number: slip.seq + 1 }),
    words: sentences(explain(slip), slip.seq < seq && gettext("It did not cost the game.")),
  }];
  const lastWinnable = (title: string): Position => ({
    seq,
    title,
    words: ngettext(
      "The better line gets there in %(count)s more move.",
      "The better line gets there in %(count)s more moves.",
      steps.length,
    ),
    hasLine: true,
  });
  const findings = (positions: Position[], ...text: (string | false)[]) => ({
    summary: sentences(whichTry(review, subject.game), ...text),
    positions,
  });

  if (turn) {
    const title = gettext("Move %(number)s.", { number: turn.seq + 1 });
    return findings(
      [{ ...turn, title, words: explain(turn), hasLine: true }, ...slips],
      words.winnableBefore(seq + 1),
      gettext("After it, no way was found."),
      verdict === "unlucky" &&
        gettext("It was bad luck: on the cards in view, a hint gives the same move."),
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

/** Compares a finished game's length and pace with the winner's. */
export function paceOf(game: Api.Standing, isOwn: boolean, winner: Api.Standing) {
  if (game.player === winner.player || winner.status !== "won" || game.status !== "won") return "";
  const describe = (row: Api.Standing, isOwn: boolean) => {
    const [name, seconds] = [nameOf(row), formatTenths(row.best_ms / row.seq / 1000)];
    return isOwn
      ? ngettext(
        "You took %(count)s move, at %(seconds)s s each.",
        "You took %(count)s moves, at %(seconds)s s each.",
        row.seq,
        { seconds },
      )
      : ngettext(
        "%(name)s took %(count)s move, at %(seconds)s s each.",
        "%(name)s took %(count)s moves, at %(seconds)s s each.",
        row.seq,
        { name, seconds },
      );
  };
  return sentences(describe(game, isOwn), describe(winner, false));
}
