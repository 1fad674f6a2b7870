/** The lesson, on the real table. The engine has played it beforehand, and each step awaits its move. */

import { fill, find, readJson, reveal } from "@/emperor_site/frontend/dom.ts";
import { notify, withdraw } from "@/games/frontend/common/notice.ts";
import { recall } from "@/games/frontend/common/storage.ts";
import { Choices } from "@/games/frontend/races/play/choices.ts";
import { Hand } from "@/games/frontend/races/play/hand.ts";
import { watchKeys } from "@/games/frontend/races/play/keyboard.ts";
import { Narrator } from "@/games/frontend/races/play/narrator.ts";
import { watchPointers } from "@/games/frontend/races/play/pointer.ts";
import { Trail } from "@/games/frontend/races/play/trail.ts";
import { parseShift, pointersTo, preview } from "@/games/frontend/table/board.ts";
import { Table } from "@/games/frontend/table/table.ts";
import { noteAsTaught } from "./taught.ts";
import type { Rulebook } from "@/games/frontend/races/play/choices.ts";

export interface Step {
  title: string;
  text: string;
  move: string;
  /** The moves that it takes. */
  line: string[];
  is_marked: boolean;
  is_refused: boolean;
  /** Before it. */
  game: Api.Game;
  /** What is left to do, for a learner who makes only the first of those moves. */
  halfway: Step[];
}

const HESITATION_MS = 7000;
const SHIFT_STEP_MS = 550;
const SETTINGS = { undo: "off", worry_back: false, target: Infinity };

const lesson: { variant: string; steps: Step[]; ending: string; game: Api.Game } = readJson(
  "lesson",
);
const rulebook: Rulebook = readJson("rulebooks")[lesson.variant];
const main = find("main");
const narrator = new Narrator(find("#narration"));
const table = new Table(find("#table"));
/** The step that is asked for, and those that follow it. */
const ahead = [...lesson.steps];
let hesitation = 0;
let lastWord = "";
/** Null while cards are being shifted, and at the end. */
let choices: Choices | null = null;

const hand = new Hand(new Trail("lesson"), {
  look: () => choices,
  picked: (held, choices) => narrator.picked(held, choices),
  play(moves, { board }) {
    const line = moves.map(({ move }) => move);
    const [step] = ahead;
    if (step.halfway.length && String(line) === step.line[0]) ahead.splice(1, 0, ...step.halfway);
    else if (String(line) !== String(step.line)) {
      return correct("That is allowed too. For now, make the move that is marked in blue.");
    }
    narrator.played(moves, board);
    playOut(board, line);
  },
  refused(reason, grip) {
    if (grip) table.shake(grip);
    const { is_refused, move } = ahead[0];
    const wasMeant = is_refused && grip?.pile === parseShift(move)?.from &&
      reason.startsWith(rulebook.reasons.one_at_a_time);
    if (wasMeant) goOn();
    else correct(reason);
  },
  change() {
    if (!choices) return;
    const held = hand.holding(choices);
    table.show(choices.board, { held, targets: held ? choices.targets(held) : [] });
  },
});

function correct(text: string) {
  notify(lastWord = text);
  mark();
}

function mark() {
  const { game, move } = ahead[0];
  table.point(pointersTo(game.board, move));
}

/** A shift is shown a card at a time. */
async function playOut(board: Api.Board, line: string[]): Promise<void> {
  choices = null;
  clearTimeout(hesitation);
  table.point(null);
  for (const move of line.slice(0, -1)) {
    table.show(board = preview(board, move) ?? board);
    await new Promise((resolve) => setTimeout(resolve, SHIFT_STEP_MS));
  }
  goOn();
}

function goOn() {
  ahead.shift();
  teach();
}

function teach() {
  const step = ahead.at(0);
  const game = step?.game ?? lesson.game;
  const now = { seq: game.seq, board: game.board, game, peak: 0 };
  const state = { ...now, whole: true, stopped: false, offline: false };
  choices = step ? new Choices(state, rulebook, SETTINGS) : null;
  withdraw(lastWord);
  table.show(game.board);
  table.point(null);
  narrator.see(game.board);
  fill(main, { title: step?.title ?? "You are ready", text: step?.text ?? lesson.ending });
  reveal(main, { over: !step });
  const left = ahead.filter((each) => lesson.steps.includes(each)).length;
  find("progress").setAttribute("value", String(lesson.steps.length - left));
  if (!step) return noteAsTaught(lesson.variant);
  if (step.is_marked) mark();
  else hesitation = setTimeout(mark, HESITATION_MS);
}

document.documentElement.classList.add("playing");
table.stockLeft = recall("stock-left") === "true";
watchPointers(table, hand, () => choices);
watchKeys(table, hand, rulebook.runs, {});
teach();
