/** What a review shows under the moves against par: one position, and more on request. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { gamesOf } from "@/games/frontend/common/players.ts";
import { boardsAlong, type Step } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";
import { isPractice } from "@/games/frontend/races/scene.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import { BetterLine } from "./better-line.tsx";
import { choiceOf, findingsOf, type Position, type Subject } from "./findings.ts";
import { PracticeButton } from "./practice.tsx";
import { whereTheTimeWent } from "./race-words.ts";
import { rivalOf } from "./spending.ts";
import { TimeTable } from "./time-table.tsx";

interface FindingsProps extends Subject {
  race: Api.Race;
  log: RaceSteps;
  review: Api.Review;
}

export function Findings({ log, review, ...subject }: FindingsProps) {
  const { race, game } = subject;
  const rival = rivalOf(game, gamesOf(race));
  const hasClock = !isPractice(race);
  const { summary, positions } = findingsOf(review, subject);
  const choice = choiceOf(review, subject);
  const others = choice ? positions.filter(({ seq }) => seq !== choice.seq) : [];
  // The summary is about where the line was lost. Above any other choice it would be out of place.
  const hasSummary = !choice || choice.seq === review.winnable_at;
  const moments = (positions: Position[]) => (
    <ol class="moments">
      {positions.map((position) => (
        <Moment key={position.title} race={race} log={log} game={game} position={position} />
      ))}
    </ol>
  );
  return (
    <>
      <Finding title={choice ? gettext("The choice that mattered most") : gettext("The play")}>
        {hasSummary && <p>{summary}</p>}
        {moments(choice ? [choice] : positions)}
        {(review.verdict !== "won" || review.choice?.cost) && (
          <p class="help">
            {gettext(
              "The computer sees every card. Where it finds no way, there may still be one.",
            )}
          </p>
        )}
      </Finding>
      {hasClock && (
        <More title={gettext("Where the time went")}>
          <p>{whereTheTimeWent(log, subject, rival)}</p>
          <TimeTable log={log} games={rival ? [game, rival] : [game]} />
        </More>
      )}
      {review.par && (
        <More title={gettext("The par line")}>
          <p class="help">{gettext("Par knows the hidden cards.")}</p>
          <div class="moment">
            <BetterLine
              start={log.board}
              pointers={{ cards: [] }}
              steps={review.par_steps as Step[]}
              label={gettext("Play the par line")}
            />
          </div>
        </More>
      )}
      {others.length > 0 && (
        <More title={gettext("Other moments")}>
          {!hasSummary && <p>{summary}</p>}
          {moments(others)}
        </More>
      )}
    </>
  );
}

type PartProps = { title: string; children: ComponentChildren };

const Finding = ({ title, children }: PartProps) => (
  <div class="part">
    <h3>{title}</h3>
    {children}
  </div>
);

/** Its content is drawn only while it is open, as a table needs to know its size. */
function More({ title, children }: PartProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="part">{children}</div>}
    </details>
  );
}

interface MomentProps {
  race: Api.Race;
  log: RaceSteps;
  game: Api.Standing;
  position: Position;
}

function Moment({ race, log, game: { player }, position }: MomentProps) {
  const { seq, title, words, marks = [], line } = position;
  const board = useMemo(() => boardsAlong(log.board, log.games[player])[seq], [player, seq]);
  const pointers = {
    cards: marks.filter(({ depth }) => depth),
    goal: marks.find(({ depth }) => !depth)?.pile,
  };
  return (
    <li class="moment">
      <p>
        <b>{title}</b>
        {SENTENCE_GAP}
        {words}
      </p>
      {line?.length
        ? <BetterLine start={board} pointers={pointers} steps={line} />
        : <CardTable class="board" board={board} pointers={pointers} />}
      <PracticeButton race={race} player={player} seq={seq} advice={{ words, pointers }} />
    </li>
  );
}
