/** A review's findings in words. They claim only what the solver has proven. */

import { count, isSprint } from "@/games/frontend/common/format.js";
import { nameOf } from "@/games/frontend/common/players.js";

/**
 * A position to look at: that after `seq` moves.
 * @typedef {Partial<Api.Moment> & {seq: number, title: string, words: string, hasLine?: boolean}} Lesson
 */

/**
 * @param {Api.Review} review
 * @param {{game: Api.Standing, who: string, race: {target: number, head_start: number | null}}} about
 *   `who` is "You", or a name.
 * @returns {{finding: string, lessons: Lesson[]}}
 */
export function lessonsOf(review, { game, who, race }) {
  const { verdict, turning_point: turn, slip, steps } = review;
  const seq = review.winnable_at ?? -1;
  const goal = isSprint(race) ? `reached ${count(race.target, "card")}` : "won";
  const could = `${who === "You" ? "you" : who} could still have ${goal}`;
  /** @type {(moment: Api.Moment, title?: string) => Lesson} */
  const lessonOf = (moment, title = "Move") => ({
    ...moment,
    title: `${title} ${moment.seq + 1}.`,
    words: moment.seq < (race.head_start ?? 0)
      ? `Before this practice began, the player ${moment.did}. ${moment.instead}`
      : `${who} ${moment.did}. ${moment.instead}`,
  });
  const slips = slip ? [lessonOf(slip, "A missed chance, at move")] : [];
  if (slip && slip.seq < seq) slips[0].words += " It did not cost the game.";
  /** @type {(title: string) => Lesson} */
  const lastWin = (title) => {
    const words = `The better line gets there in ${count(steps.length, "more move")}.`;
    return { seq, title, words, hasLine: true };
  };
  /** @type {(lessons: Lesson[], ...sentences: string[]) => {finding: string, lessons: Lesson[]}} */
  const told = (lessons, ...sentences) => ({
    finding: [...whichTry(review, game), ...sentences].join(" "),
    lessons,
  });

  const until = `Before move ${seq + 1}, ${could}.`;
  if (turn) {
    const luck = "It was bad luck: on the cards in view, a hint gives the same move.";
    const lessons = [{ ...lessonOf(turn), hasLine: true }, ...slips];
    return told(
      lessons,
      until,
      "After it, no way was found.",
      ...verdict === "unlucky" ? [luck] : [],
    );
  }
  if (verdict === "undecided") {
    const after = review.lost_at === null
      ? "After that, the search could not tell whether there was still a way."
      : `After move ${review.lost_at}, no way was found. The search could not tell which move made the difference.`;
    return told([lastWin("The last win that was found."), ...slips], until, after);
  }
  if (verdict === "winnable") {
    const where = game.restarts
      ? `Where that try ended, ${could}.`
      : `Where the game ended, ${could}.`;
    return told([...slips, lastWin("The last position.")], where);
  }
  if (verdict === "won") {
    return told(slips, `${who} ${goal}${slip ? ", with a chance missed on the way" : ""}.`);
  }
  return told(
    slips,
    "No win was found, even from the deal. It may have been bad luck from the start.",
  );
}

/** @type {(review: Api.Review, game: Api.Standing) => string[]} */
function whichTry({ try_number }, { restarts, best }) {
  if (!restarts) return [];
  const which = `try ${try_number} of ${restarts + 1}`;
  return [
    best ? `This is about ${which}, which set the score.` : `This is about ${which}, the longest.`,
  ];
}

/**
 * How a game's pace and length stand to the winner's, where that is what there is to learn.
 * @type {(game: Api.Standing, who: string, winner: Api.Standing) => string}
 */
export function paceOf(game, who, winner) {
  if (game === winner || winner.status !== "won" || game.status !== "won") return "";
  /** @param {Api.Standing} row */
  const of = ({ seq, best_ms }) =>
    `${count(seq, "move")}, at ${(best_ms / seq / 1000).toFixed(1)} s each`;
  return `${who} took ${of(game)}. ${nameOf(winner)} took ${of(winner)}.`;
}
