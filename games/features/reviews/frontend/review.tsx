/** Asking for a game's review, and showing what it found. A quick race's player need not ask. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { formatPercent } from "@/emperor_site/frontend/intl.ts";
import { identifyLink } from "@/games/frontend/common/account.tsx";
import { gamesOf, isOwn, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import { boardsAlong, type Step } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { CardTable } from "@/games/frontend/table/card-table.tsx";
import { BetterLine } from "./better-line.tsx";
import { findingsOf, paceOf, type Position } from "./findings.ts";
import { PracticeButton } from "./practice.tsx";

const ASK_EVERY_MS = 700;

type Reply = { answer?: Api.Review; refusal?: Api.Refusal };

/** Asks for the review of `asked`, and again until it is done. Returns the latest reply. */
function useReviewReply(code: string, asked: { player: string } | null) {
  const [latest, setLatest] = useState<{ asked: object; reply: Reply } | null>(null);
  useLayoutEffect(() => {
    if (!asked) return;
    const route = `races/${code}/review/`;
    let isWanted = true;
    let timer = 0;
    const take = (reply: Reply) => {
      if (!isWanted) return;
      setLatest({ asked, reply });
      if (reply.answer && !reply.answer.done) timer = setTimeout(askAgain, ASK_EVERY_MS);
    };
    const askAgain = () =>
      request<Api.Review>("GET", `${route}?${new URLSearchParams(asked)}`).then(take);
    request<Api.Review>("POST", route, asked).then(take);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  return latest && latest.asked === asked ? latest.reply : {};
}

export function Review({ race, you, me, log }: RaceView & { log: RaceSteps }) {
  const games = gamesOf(race).filter(({ seq }) => seq > 0);
  const own = games.find((game) => isOwn(game, race, you));
  const [chosen, setChosen] = useState((own ?? games[0]).player);
  const [asked, setAsked] = useState(own && race.quick ? { player: own.player } : null);
  const { answer: review, refusal } = useReviewReply(race.code, asked);

  const game = games.find(({ player }) => player === asked?.player);
  const findings = game && review?.done
    ? findingsOf(review, { game, isOwn: game === own, race })
    : null;
  const pace = game && findings && !race.together && paceOf(game, game === own, race.standings[0]);
  const isReviewing = game && !findings && !refusal;
  const progress = review?.progress ?? 0;

  function choose(player: string) {
    setChosen(player);
    setAsked(null);
  }

  return (
    <section id="review" class="panel stack" aria-labelledby="review-title">
      <h2 id="review-title">{gettext("What could have gone better?")}</h2>
      {race.seed === null && (
        <p>
          {gettext(
            "Come back when the day is over (UTC). Until then, others may still play this deal.",
          )}
        </p>
      )}
      {isReviewing && <progress aria-label={gettext("Review")} value={progress} />}
      <p class="finding" role="status">
        {isReviewing
          ? gettext("Reviewing… %(percent)s", { percent: formatPercent(progress) })
          : findings?.summary ?? refusal?.message}
      </p>
      {game && review && findings && (
        <ol class="moments">
          {findings.positions.map((position) => (
            <Moment
              key={position.title}
              race={race}
              log={log}
              player={game.player}
              position={position}
              line={review.steps as Step[]}
            />
          ))}
        </ol>
      )}
      {pace && <p class="pace">{pace}</p>}
      {race.seed !== null && me.player && (
        <div class="link">
          <select
            aria-label={gettext("Game to review")}
            value={chosen}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          >
            {games.map((each) => (
              <option key={each.player} value={each.player}>
                {each === own ? gettext("Your game") : nameOf(each)}
              </option>
            ))}
          </select>
          <button onClick={() => setAsked({ player: chosen })}>
            {pgettext("button", "Review")}
          </button>
        </div>
      )}
      {race.seed !== null && !me.player && (
        <p>
          {me.may_play
            ? gettextJsx("<a>Give a name</a> to have a game reviewed.", { a: identifyLink(true) })
            : gettextJsx("<a>Sign in</a> to have a game reviewed.", { a: identifyLink(false) })}
        </p>
      )}
      <p class="help">
        {gettext(
          "The better line is a computer’s, which sees every card. Where it finds no way, there may still be one.",
        )}
      </p>
    </section>
  );
}

interface MomentProps {
  race: Api.Race;
  log: RaceSteps;
  player: string;
  position: Position;
  line: Step[];
}

function Moment({ race, log, player, position, line }: MomentProps) {
  const { seq, title, words, marks = [], hasLine } = position;
  const board = useMemo(() => boardsAlong(log.board, log.games[player])[seq], [player, seq]);
  const pointers = {
    cards: marks.filter(({ depth }) => depth),
    goal: marks.find(({ depth }) => !depth)?.pile,
  };
  return (
    <li>
      <p>
        <b>{title}</b> {words}
      </p>
      {hasLine
        ? <BetterLine start={board} pointers={pointers} steps={line} />
        : <CardTable class="board" board={board} pointers={pointers} />}
      <PracticeButton race={race} player={player} seq={seq} advice={{ words, pointers }} />
    </li>
  );
}
