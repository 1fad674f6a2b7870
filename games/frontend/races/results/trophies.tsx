/** What stands in the podium's place: a score against the deal, or the keepsake for all the cards. */

import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { formatDay, labels } from "@/emperor_site/frontend/intl.ts";
import drawing from "@/games/templates/games/races/keepsake.svg" with { type: "text" };
import { Crown } from "../../common/crown.tsx";
import { colourOf, Emblem } from "../../common/emblem.tsx";
import { raceTime } from "../../common/format.ts";
import { BareName } from "../../common/name.tsx";
import { gamesOf } from "../../common/players.ts";

const KEEPSAKE = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
/** Of a shared board's players. The table names them all. */
const MOST_EMBLEMS = 5;

interface TrophyProps {
  race: Api.Race;
  game: Api.Standing;
}

const Emblems = ({ race, game }: TrophyProps) => (
  <span class="emblems">
    {(race.together ? race.standings.slice(0, MOST_EMBLEMS) : [game])
      .map((row) => <Emblem key={row.player} of={row} />)}
  </span>
);

export function ScoreRing({ race, game }: TrophyProps) {
  const isFull = game.status === "won";
  return (
    <div class={isFull ? "score-ring full" : "score-ring"} data-colour={colourOf(game)}>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="45" />
        {game.best > 0 && (
          <circle
            class="reached"
            cx="50"
            cy="50"
            r="45"
            pathLength={race.target}
            stroke-dasharray={`${game.best} ${race.target}`}
          />
        )}
      </svg>
      {isFull && <Crown />}
      <Emblems race={race} game={game} />
      <b>{formatNumber(game.best)}</b>{" "}
      <span>{ngettext("of %(count)s card", "of %(count)s cards", race.target)}</span>
    </div>
  );
}

export const Keepsake = ({ race, game }: TrophyProps) => (
  <figure id="keepsake" class="keepsake">
    <img src={KEEPSAKE} alt={gettext("A gold medal for 104 cards")} width="400" height="250" />
    <figcaption>
      <b>
        <Emblems race={race} game={game} />{" "}
        <BareName of={race.together ? gamesOf(race)[0] : game} />
      </b>
      <span>
        {labels(raceTime(game.best_ms), race.starts_at && formatDay(new Date(race.starts_at)))}
      </span>
    </figcaption>
  </figure>
);
