/** Asking for a game's review, and showing what it found. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { identifyLink } from "@/games/frontend/common/account.tsx";
import { Emblem } from "@/games/frontend/common/emblem.tsx";
import { gamesOf, isOwn, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { ReplayLog } from "@/games/frontend/races/replay/log.ts";
import { LogFailed } from "@/games/frontend/races/replay/replay.tsx";
import { ToolPanel } from "@/games/frontend/races/results/tools.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { Findings } from "./parts.tsx";
import { movesAgainstPar } from "./race-words.ts";

const ASK_EVERY_MS = 700;

type Reply = { answer?: Api.Review; refusal?: Api.Refusal };

/** Asks for the review of `asked`, and again until it is done. Returns the latest reply. */
function useReviewReply(code: string, asked: { player: string }) {
  const [latest, setLatest] = useState<{ asked: object; reply: Reply } | null>(null);
  useLayoutEffect(() => {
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

interface ReviewProps extends RaceView {
  log: ReplayLog;
  /** Loads the log again. */
  onRetry(): void;
}

export const Review = (props: ReviewProps) => (
  <ToolPanel id="review" title={gettext("A closer look")}>
    {props.race.seed === null
      ? <p>{gettext("Come back when the day is over (UTC).")}</p>
      : props.me.player
      ? <GameReview {...props} />
      : (
        <p>
          {props.me.may_play
            ? gettextJsx("<a>Give a name</a> to have a game reviewed.", { a: identifyLink(true) })
            : gettextJsx("<a>Sign in</a> to have a game reviewed.", { a: identifyLink(false) })}
        </p>
      )}
  </ToolPanel>
);

/** It begins with the reader's own game, or else the winner's. */
function GameReview({ race, you, log, onRetry }: ReviewProps) {
  const games = gamesOf(race).filter(({ seq }) => seq > 0);
  const own = games.find((game) => isOwn(game, race, you));
  const [picked, setPicked] = useState({ player: "" });
  // A player's key changes when they sign up or delete their account.
  const game = games.find(({ player }) => player === picked.player) ?? own ?? games[0];
  const asked = useMemo(() => ({ player: game.player }), [game.player, picked]);
  const { answer: review, refusal } = useReviewReply(race.code, asked);
  const subject = { game, isOwn: game === own, race };
  const isReviewing = !review?.done && !refusal;

  return (
    <>
      {games.length > 1 && (
        <select
          aria-label={gettext("Game to review")}
          value={game.player}
          onChange={({ currentTarget }) => setPicked({ player: currentTarget.value })}
        >
          {games.map((each) => (
            <option key={each.player} value={each.player}>
              {each === own ? gettext("Your game") : nameOf(each)}
            </option>
          ))}
        </select>
      )}
      {isReviewing && (
        <progress aria-label={gettext("Review")} value={review?.progress || undefined} />
      )}
      <div class="finding">
        <Emblem of={game} />
        <p role="status">
          {isReviewing
            ? gettext("Reviewing…")
            : review
            ? movesAgainstPar(review, subject)
            : refusal?.message}
        </p>
      </div>
      {refusal && <button onClick={() => setPicked({ ...picked })}>{gettext("Try again")}</button>}
      {log === "failed" && <LogFailed onRetry={onRetry} />}
      {review?.done && typeof log === "object" && (
        <Findings {...subject} race={race} log={log} review={review} />
      )}
    </>
  );
}
