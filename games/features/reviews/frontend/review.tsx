/** Asking for a game's review, and showing what it found. */

import { useLayoutEffect, useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { identifyLink } from "@/games/frontend/common/account.tsx";
import { gamesOf, isOwn, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { ReplayLog } from "@/games/frontend/races/replay/log.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { Findings } from "./parts.tsx";
import { movesAgainstPar } from "./race-words.ts";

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

interface ReviewProps extends RaceView {
  log: ReplayLog;
  /** The log is needed only from then on. */
  onAsked(): void;
}

/** It opens by itself only for someone who was beaten in a quick race. */
export function Review({ race, you, me, log, onAsked }: ReviewProps) {
  const games = gamesOf(race).filter(({ seq }) => seq > 0);
  const own = games.find((game) => isOwn(game, race, you));
  const [picked, setPicked] = useState("");
  // A player's key changes when they sign up or delete their account.
  const chosen = (games.find(({ player }) => player === picked) ?? own ?? games[0]).player;
  const wasBeaten = own && own.place !== 1;
  const [asked, setAsked] = useState(wasBeaten && race.quick ? { player: own.player } : null);
  const { answer: review, refusal } = useReviewReply(race.code, asked);

  const game = games.find(({ player }) => player === asked?.player);
  const isReviewing = game && !review?.done && !refusal;
  const progress = review?.progress ?? 0;

  function ask() {
    setAsked({ player: chosen });
    onAsked();
  }
  function choose(player: string) {
    setPicked(player);
    setAsked(null);
  }

  return (
    <section id="review" class="panel stack" aria-labelledby="review-title">
      <h2 id="review-title">{gettext("Par, time and the key move")}</h2>
      {race.seed === null && (
        <p>
          {gettext(
            "Come back when the day is over (UTC). Until then, others may still play this deal.",
          )}
        </p>
      )}
      {isReviewing && <progress aria-label={gettext("Review")} value={progress || undefined} />}
      <p class="finding" role="status">
        {isReviewing
          ? gettext("Reviewing…")
          : game && review
          ? movesAgainstPar(review, { game, isOwn: game === own, race })
          : refusal?.message}
      </p>
      {game && review?.done && typeof log === "object" && (
        <Findings race={race} log={log} game={game} isOwn={game === own} review={review} />
      )}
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
          <button onClick={ask}>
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
    </section>
  );
}
