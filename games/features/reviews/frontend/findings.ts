/** A review's findings in words. They claim only what the solver has proven. */

import { count, isSprint } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";

/** A position to look at: that after `seq` moves. */
export type Lesson = Partial<Api.Moment> & {
  seq: number;
  title: string;
  words: string;
  hasLine?: boolean;
};

/** @param about `who` is "You", or a name. */
export function lessonsOf(
  review: Api.Review,
  { game, who, race }: {
    game: Api.Standing;
    who: string;
    race: { target: number; head_start: number | null };
  },
): { finding: string; lessons: Lesson[] } {
  const { verdict, turning_point: turn, slip, steps } = review;
  const seq = review.winnable_at ?? -1;
  const goal = isSprint(race) ? `reached ${count(race.target, "card")}` : "won";
  const could = `${who === "You" ? "you" : who} could still have ${goal}`;
  const lessonOf = (moment: Api.Moment, title: string = "Move"): Lesson => ({
    ...moment,
    title: `${title} ${moment.seq + 1}.`,
    words: moment.seq < (race.head_start ?? 0)
      ? `Before this practice began, the player ${moment.did}. ${moment.instead}`
      : `${who} ${moment.did}. ${moment.instead}`,
  });
  const slips = slip ? [lessonOf(slip, "A missed chance, at move")] : [];
  if (slip && slip.seq < seq) slips[0].words += " It did not cost the game.";
  const lastWin = (title: string): Lesson => {
    const words = `The better line gets there in ${count(steps.length, "more move")}.`;
    return { seq, title, words, hasLine: true };
  };
  const told = (
    lessons: Lesson[],
    ...sentences: string[]
  ): { finding: string; lessons: Lesson[] } => ({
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

function whichTry({ try_number }: Api.Review, { restarts, best }: Api.Standing): string[] {
  if (!restarts) return [];
  const which = `try ${try_number} of ${restarts + 1}`;
  return [
    best ? `This is about ${which}, which set the score.` : `This is about ${which}, the longest.`,
  ];
}

/** How a game's pace and length stand to the winner's, where that is what there is to learn. */
export function paceOf(game: Api.Standing, who: string, winner: Api.Standing): string {
  if (game === winner || winner.status !== "won" || game.status !== "won") return "";
  const of = ({ seq, best_ms }: Api.Standing) =>
    `${count(seq, "move")}, at ${(best_ms / seq / 1000).toFixed(1)} s each`;
  return `${who} took ${of(game)}. ${nameOf(winner)} took ${of(winner)}.`;
}
