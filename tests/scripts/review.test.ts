import { deepStrictEqual as equal } from "node:assert";
import { choiceOf } from "@/games/features/reviews/frontend/findings.ts";
import { movesAgainstPar, whereTheTimeWent } from "@/games/features/reviews/frontend/race-words.ts";
import { gapBetween, rivalOf, sharesOf } from "@/games/features/reviews/frontend/spending.ts";

/** A log at an even pace. A number is a move that makes that the score. */
const log = (ms, ...moves) =>
  moves.flat().map((move, index) => ({
    ms: ms * (index + 1),
    move: move > 0 ? "w-f" : move,
    changes: move > 0 ? { foundations: [move] } : {},
  }));
const draws = (count) => Array(count).fill("draw");
const race = { target: 20 };

function timeOf(own, other) {
  const row = (name, steps) => ({
    player: name,
    name,
    best: Math.max(...steps.map(({ changes }) => changes.foundations?.[0] ?? 0)),
  });
  const subject = { game: row("Ada", own), isOwn: true, race };
  return whereTheTimeWent({ games: { Ada: own, Bea: other } }, subject, other && row("Bea", other));
}

Deno.test("a game's moves are set against par, whether or not it reached the line", () => {
  const told = (par, best, isOwn) =>
    movesAgainstPar({ par }, { game: { name: "Ada", seq: 120, best }, isOwn, race });
  equal([told(80, 20, true), told(80, 14, false), told(null, 14, true)], [
    "You reached 20 cards in 120 moves. Par is 80 moves.",
    "Ada made 120 moves, for a best of 14 cards. " +
    "Par reaches 20 cards in 80 moves.",
    "You made 120 moves, for a best of 14 cards.",
  ]);
});

Deno.test("someone who finished behind the winner learns whether it was on moves or on pace", () => {
  equal(
    timeOf(log(2000, draws(119), 20), log(1500, draws(99), 20)),
    "You took 120 moves, at 2.0 s each. Bea took 100 moves, at 1.5 s each. " +
      "More moves cost 0:35. A slower pace cost 0:55. That is 1:30 behind at 20 cards.",
  );
});

Deno.test("games that did not both finish are compared as far as both got", () => {
  equal(
    timeOf(log(2000, draws(49), 8, draws(30)), log(1500, draws(99), 8, 20)),
    "Both got as far as 8 cards. " +
      "You took 50 moves, at 2.0 s each. Bea took 100 moves, at 1.5 s each. " +
      "Fewer moves gained 1:27. A slower pace cost 0:37. That is 0:50 ahead at 8 cards. " +
      "After 1:40, the best rose no further.",
  );
});

Deno.test("a game alone has its pace, what it threw away, and its longest think", () => {
  const steps = log(1000, draws(29), "restart", draws(9), 20);
  steps.at(-1).ms += 20_000;
  equal(
    timeOf(steps),
    "You took 40 moves, at 1.5 s each. Starting over threw away 0:30 of the game’s 1:00. " +
      "The longest think was 21.0 s, before move 40.",
  );
});

Deno.test("the try that set the score is not said to have been thrown away", () => {
  const steps = log(1000, draws(28), 19, "restart", draws(30));
  steps.at(-1).ms += 30_000;
  equal(
    timeOf(steps),
    "You took 60 moves, at 1.5 s each. After 0:29, the best rose no further. " +
      "The longest think was 31.0 s, before move 60.",
  );
});

Deno.test("the shares of a game add up to its moves and to its clock", () => {
  equal(sharesOf(log(1900, "draw", "undo", "draw", "restart", "draw", "draw", "undo", 1)), {
    givenUp: { moves: 4, seconds: 7 },
    undone: { moves: 2, seconds: 4 },
    stood: { moves: 2, seconds: 4 },
    all: { moves: 8, seconds: 15 },
  });
  equal(gapBetween({ moves: 3, ms: 4400 }, { moves: 2, ms: 1000 }), {
    all: 3,
    byMoves: 1,
    byPace: 2,
  });
});

Deno.test("the rival is the winner, or the next who has a place and has moved", () => {
  const games = [[1, 9], [2, 0], [2, 5], [null, 7]].map(([place, seq], player) => ({
    player,
    place,
    seq,
  }));
  equal(games.map((game) => rivalOf(game, games).player), [2, 0, 0, 0]);
  equal(rivalOf(games[0], [games[0], games[3]]), undefined);
});

Deno.test("a choice claims what its search showed, and says when it could not be seen", () => {
  const told = (choice) => {
    const moment = { seq: 41, played: "A card was drawn.", instead: "", ...choice };
    const { title, words } = choiceOf({ choice: moment, verdict: "won" }, { race });
    return `${title} ${words}`;
  };
  equal([{ kind: "doubtful" }, { kind: "costly", cost: 8, unlucky: true }].map(told), [
    "It may have been move 42. A card was drawn.",
    "Move 42 cost about 8 moves. A card was drawn. " +
    "It was bad luck: on the cards in view, a hint gives the same move.",
  ]);
});
