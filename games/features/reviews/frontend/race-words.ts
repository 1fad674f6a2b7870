/** A game as a race, in words: its moves against par, and where its time went. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { formatTenths, sentences } from "@/emperor_site/frontend/intl.ts";
import { cardCount, clockAt, clockFace } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import type { Step } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";
import type { Subject } from "./findings.ts";
import {
  gapBetween,
  longestThinks,
  type Share,
  sharesOf,
  type Stretch,
  stretchTo,
} from "./spending.ts";

/** Fewer moves than this are left to the table of figures. */
const WORTH_A_SENTENCE = 10;

export function movesAgainstPar({ par }: Api.Review, { game, isOwn, race }: Subject) {
  const [values, count] = [{ name: nameOf(game), cards: cardCount(game.best) }, game.seq];
  const reached = isOwn
    ? ngettext(
      "You reached %(cards)s in %(count)s move.",
      "You reached %(cards)s in %(count)s moves.",
      count,
      values,
    )
    : ngettext(
      "%(name)s reached %(cards)s in %(count)s move.",
      "%(name)s reached %(cards)s in %(count)s moves.",
      count,
      values,
    );
  const made = isOwn
    ? ngettext(
      "You made %(count)s move, for a best of %(cards)s.",
      "You made %(count)s moves, for a best of %(cards)s.",
      count,
      values,
    )
    : ngettext(
      "%(name)s made %(count)s move, for a best of %(cards)s.",
      "%(name)s made %(count)s moves, for a best of %(cards)s.",
      count,
      values,
    );
  if (!par) return game.best >= race.target ? reached : made;
  return game.best >= race.target
    ? sentences(
      reached,
      ngettext(
        "Par is %(count)s move.",
        "Par is %(count)s moves.",
        par,
      ),
    )
    : sentences(
      made,
      ngettext(
        "Par reaches %(cards)s in %(count)s move.",
        "Par reaches %(cards)s in %(count)s moves.",
        par,
        { cards: cardCount(race.target) },
      ),
    );
}

/** Two games are compared up to the highest score that both reached. */
export function whereTheTimeWent(log: RaceSteps, subject: Subject, rival?: Api.Standing) {
  const { game, isOwn, race } = subject;
  const steps = log.games[game.player];
  const score = Math.min(game.best, rival?.best ?? 0);
  if (!rival || !score) {
    const whole = { moves: steps.length, ms: steps[steps.length - 1].ms };
    return sentences(paceOf(whole, game, isOwn), ...timeLost(steps, game), longestThink(steps));
  }
  const [own, other] = [steps, log.games[rival.player]].map((each) => stretchTo(score, each));
  return sentences(
    score < race.target && gettext("Both got as far as %(cards)s.", { cards: cardCount(score) }),
    paceOf(own, game, isOwn),
    paceOf(other, rival, false),
    ...gapInWords(gapBetween(own, other), score),
    ...timeLost(steps, game),
  );
}

function paceOf({ moves, ms }: Stretch, game: Api.Standing, isOwn: boolean) {
  const values = { name: nameOf(game), seconds: formatTenths(ms / moves / 1000) };
  return isOwn
    ? ngettext(
      "You took %(count)s move, at %(seconds)s s each.",
      "You took %(count)s moves, at %(seconds)s s each.",
      moves,
      values,
    )
    : ngettext(
      "%(name)s took %(count)s move, at %(seconds)s s each.",
      "%(name)s took %(count)s moves, at %(seconds)s s each.",
      moves,
      values,
    );
}

/** What was gained comes first. */
function gapInWords({ all, byMoves, byPace }: ReturnType<typeof gapBetween>, score: number) {
  const time = (seconds: number) => ({ time: clockFace(Math.abs(seconds)) });
  const sum = { ...time(all), cards: cardCount(score) };
  const hasTwoParts = byMoves !== 0 && byPace !== 0;
  return [
    byMoves < 0 && gettext("Fewer moves gained %(time)s.", time(byMoves)),
    byPace < 0 && gettext("A quicker pace gained %(time)s.", time(byPace)),
    byMoves > 0 && gettext("More moves cost %(time)s.", time(byMoves)),
    byPace > 0 && gettext("A slower pace cost %(time)s.", time(byPace)),
    hasTwoParts && all < 0 && gettext("That is %(time)s ahead at %(cards)s.", sum),
    hasTwoParts && all > 0 && gettext("That is %(time)s behind at %(cards)s.", sum),
  ];
}

function timeLost(steps: Step[], { best }: Api.Standing) {
  const { givenUp, undone, all } = sharesOf(steps);
  const share = ({ seconds }: Share) => ({ time: clockFace(seconds), all: clockFace(all.seconds) });
  const toBest = best ? stretchTo(best, steps) : { moves: steps.length, ms: 0 };
  const isFromLastTry = toBest.moves > givenUp.moves;
  return [
    givenUp.moves >= WORTH_A_SENTENCE && isFromLastTry &&
    gettext("Starting over threw away %(time)s of the game’s %(all)s.", share(givenUp)),
    undone.moves >= WORTH_A_SENTENCE &&
    gettext("Undone moves took %(time)s of the game’s %(all)s.", share(undone)),
    steps.length - toBest.moves >= WORTH_A_SENTENCE &&
    gettext("After %(time)s, the best rose no further.", { time: clockAt(toBest.ms) }),
  ];
}

function longestThink(steps: Step[]) {
  const [{ seq: number, ms }] = longestThinks(steps, 1);
  const seconds = formatTenths(ms / 1000);
  return gettext("The longest think was %(seconds)s s, before move %(number)s.", {
    seconds,
    number,
  });
}
