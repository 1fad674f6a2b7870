/** A review's findings in words. They claim only what the solver has proven. */

import { count, isSprint } from "../common/format.js";
import { nameOf } from "../common/players.js";

/**
 * A position to look at: that after `seq` moves.
 * @typedef {Partial<Api.Moment> & {seq: number, title: string, words: string, hasLine?: boolean}} Lesson
 */

/**
 * @param {Api.Review} review
 * @param {{game: Api.Standing, who: string, race: {target: number}}} about `who` is "You", or a name.
 * @returns {{finding: string, lessons: Lesson[]}}
 */
export function lessonsOf({ verdict, turning_point: turn, slip, steps }, { game, who, race }) {
  const goal = isSprint(race) ? `reached ${count(race.target, "card")}` : "won";
  const could = `${who === "You" ? "you" : who} could still have ${goal}`;
  const inTry = game.restarts ? ", in the last try" : "";
  /** @type {(moment: Api.Moment, title?: string) => Lesson} */
  const lessonOf = (moment, title = "Move") => ({
    ...moment,
    title: `${title} ${moment.seq + 1}.`,
    words: `${who} ${moment.did}. ${moment.instead}`,
  });
  const slips = slip ? [lessonOf(slip, "A missed chance, at move")] : [];

  if (turn) {
    const until = `Before move ${turn.seq + 1}${inTry}, ${could}. After it, no way was found.`;
    const luck = " It was bad luck: on the cards in view, a hint gives the same move.";
    const lessons = [{ ...lessonOf(turn), hasLine: true }, ...slips];
    return { finding: until + (verdict === "unlucky" ? luck : ""), lessons };
  }
  if (verdict === "winnable") {
    const words = `The better line gets there in ${count(steps.length, "more move")}.`;
    const end = { seq: game.seq, title: "The last position.", words, hasLine: true };
    return { finding: `Where the game ended, ${could}.`, lessons: [...slips, end] };
  }
  const none = "No win was found, even from the deal. It may have been bad luck from the start.";
  const won = `${who} ${goal}${slip ? ", with a chance missed on the way" : ""}.`;
  return { finding: verdict === "won" ? won : none, lessons: slips };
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
