/** The lesson, on the real table. The engine has played it beforehand, and each step awaits its move. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isolate } from "@/emperor_site/frontend/bidi.ts";
import { readJson } from "@/emperor_site/frontend/dom.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { pause } from "@/emperor_site/frontend/timeout.ts";
import { RaceNowButton } from "@/games/features/quick/frontend/race-now.tsx";
import { Crown } from "@/games/frontend/common/crown.tsx";
import { useTimeout } from "@/games/frontend/common/hooks.ts";
import { useNoticeText, useNotifier } from "@/games/frontend/common/notices.tsx";
import { PostForm } from "@/games/frontend/common/post-form.tsx";
import { mount, useReader } from "@/games/frontend/common/router.tsx";
import { Choices } from "@/games/frontend/races/play/choices.ts";
import {
  describeHeld,
  describeSteps,
  Narration,
  useNarrator,
} from "@/games/frontend/races/play/narrator.tsx";
import { useOptions } from "@/games/frontend/races/play/options.ts";
import { PromptArea } from "@/games/frontend/races/play/prompt-area.tsx";
import { RULEBOOKS } from "@/games/frontend/races/play/rulebooks.ts";
import { UndoHistory } from "@/games/frontend/races/play/undo-history.ts";
import { useHand } from "@/games/frontend/races/play/use-hand.ts";
import { parseShift, pointersTo, preview } from "@/games/frontend/table/board.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import { noteAsTaught } from "./taught.ts";

interface Step {
  title: string;
  text: string;
  move: string;
  /** The moves that it takes. */
  line: string[];
  is_marked: boolean;
  is_refused: boolean;
  /** Before it. */
  game: Api.Game;
  /** What is left to do, for a learner who makes only the first move of `line`. */
  halfway: Step[];
}

interface Lesson {
  variant: Api.Race["variant"];
  variant_names: Record<string, string>;
  steps: Step[];
  ending: string;
  /** After the last step. */
  game: Api.Game;
}

const HESITATION_MS = 7000;
const SHIFT_STEP_MS = 550;

const lesson = readJson<Lesson>("lesson");
const LANGUAGE_SWITCH = { __html: document.getElementById("languages")!.innerHTML };
const rulebook = RULEBOOKS[lesson.variant];

function choicesIn(game: Api.Game) {
  const { seq, board } = game;
  const position = { seq, board, game, peak: 0, whole: true, stopped: false, offline: false };
  return new Choices(position, rulebook, { undo: "off", worry_back: false, target: Infinity });
}

/** Takes the learner through the steps, and returns what there is to show. */
function useLesson() {
  /** The step that is asked for, and those that follow it. */
  const [ahead, setAhead] = useState(lesson.steps);
  /** The board that is shown while a run moves a card at a time. */
  const [shifting, setShifting] = useState<Api.Board | null>(null);
  const [needsHelp, setNeedsHelp] = useState(false);
  const { notify, withdraw } = useNotifier();
  const correction = useRef("");

  const step = ahead.at(0);
  const game = step?.game ?? lesson.game;
  const choices = useMemo(() => step && !shifting ? choicesIn(game) : null, [step, shifting]);
  const { lines, say } = useNarrator(game.board);
  useTimeout(() => setNeedsHelp(true), HESITATION_MS, step);

  function correct(text: string) {
    notify(correction.current = text);
    setNeedsHelp(true);
  }

  async function goOn(line: string[], nextSteps: Step[]) {
    let { board } = game;
    for (const move of line.slice(0, -1)) {
      setShifting(board = preview(board, move) ?? board);
      await pause(SHIFT_STEP_MS);
    }
    setShifting(null);
    setAhead(nextSteps);
    setNeedsHelp(false);
    withdraw(correction.current);
  }

  const { table, onTable, marks } = useHand({
    history: useMemo(() => new UndoHistory("lesson"), []),
    runs: rulebook.runs,
    look: () => choices,
    picked: (held, choices) => say(describeHeld(held, choices)),
    play(moves) {
      const [{ line: asked, halfway }, ...rest] = ahead;
      const line = moves.map(({ move }) => move);
      const isHalfway = halfway.length > 0 && String(line) === asked[0];
      if (!isHalfway && String(line) !== String(asked)) {
        return correct(
          gettext("That is allowed too. For now, make the move that is marked in blue."),
        );
      }
      say(...describeSteps(moves, game.board));
      goOn(line, isHalfway ? [...halfway, ...rest] : rest);
    },
    refused(reason, grip) {
      if (grip) table?.shake(grip);
      const [{ is_refused, move }, ...rest] = ahead;
      const wasAskedFor = is_refused && grip?.pile === parseShift(move)?.from &&
        reason.startsWith(rulebook.reasons.one_at_a_time);
      if (wasAskedFor) goOn([], rest);
      else correct(reason);
    },
  });

  const isMarked = step && !shifting && (step.is_marked || needsHelp);
  return {
    step,
    stepsDone: lesson.steps.filter((each) => !ahead.includes(each)).length,
    lines,
    played: table,
    table: {
      board: shifting ?? game.board,
      marks,
      onTable,
      pointers: isMarked ? pointersTo(game.board, step.move) : null,
    },
  };
}

/** Such as 7♦, which must read as it does on the table. */
const CARD = /\w+[♣♦♥♠]\ufe0e?/g;

function LessonPage() {
  const { step, stepsDone, lines, played, table } = useLesson();
  const [options] = useOptions();
  return (
    <main class="lesson">
      <header class="teacher">
        <nav aria-label={gettext("Lesson")}>
          <a href="/">
            <Crown alt={gettext("Front page")} width="24" height="24" />
          </a>
          <progress aria-label={gettext("Lesson")} max={lesson.steps.length} value={stepsDone} />
          {step && <RaceNowButton class="quiet" label={gettext("Skip, and race")} />}
          <div dangerouslySetInnerHTML={LANGUAGE_SWITCH} />
        </nav>
        <div aria-live="polite" aria-atomic="true">
          <h1>{step?.title ?? gettext("You are ready")}</h1>
          <p>{step?.text.replace(CARD, isolate) ?? lesson.ending}</p>
        </div>
      </header>
      <div id="play">
        <CardTable
          id="table"
          role="application"
          aria-label={gettext(
            "The lesson’s table. The digits name its columns, W the waste and F home. D draws.",
          )}
          stockLeft={options["stock-left"]}
          {...table}
        />
        <PromptArea table={played} stockLeft={options["stock-left"]}>
          <p id="notice" class="prompt" role="status">{useNoticeText()}</p>
          {!step && <AfterTheLesson />}
        </PromptArea>
        <Narration lines={lines} />
      </div>
    </main>
  );
}

function AfterTheLesson() {
  const { may_play } = useReader();
  const { variant, variant_names: names } = lesson;
  useLayoutEffect(() => noteAsTaught(variant), []);
  const [one, other] = Object.keys(names).filter((key) => key !== variant)
    .map((key) => <a key={key} href={`/learn/${key}/`}>{names[key]}</a>);
  return (
    <div class="prompt onward">
      <RaceNowButton />
      {!may_play && (
        <a class="button primary" href="/accounts/login/">{gettext("Sign in to play")}</a>
      )}
      {may_play && variant !== "emperor" && (
        <PostForm action="/solo/">
          <input type="hidden" name="winnable" value="on" />
          <button name="variant" value={variant}>
            {gettext("Play %(variant)s solo", { variant: names[variant] })}
          </button>
        </PostForm>
      )}
      <p>{gettextJsx("Or learn %(one)s or %(other)s", { one, other })}</p>
    </div>
  );
}

mount(LessonPage);
