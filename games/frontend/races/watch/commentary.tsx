/** What a commentator would say: why someone leads, whom to watch, and what has just happened. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Emblem } from "../../common/emblem.tsx";
import { clockAt } from "../../common/format.ts";
import { Name } from "../../common/name.tsx";
import { gamesOf } from "../../common/players.ts";
import type { Highlight } from "../highlights.ts";
import { explainLead, goalOf } from "../lead.ts";
import type { RaceView } from "../view.ts";
import { ChanceBadge } from "./chance-badge.tsx";
import { byChance, type Chance } from "./chances.ts";
import { useSteadyOrder } from "./live-boards.tsx";

interface CommentaryProps extends RaceView {
  highlights: Highlight[];
  /** All but the one who is followed. */
  others: Api.Standing[];
  chances: Map<string, Chance>;
  onFollow(player: string): void;
}

export function Commentary({ race, highlights, others, chances, onFollow }: CommentaryProps) {
  // Held for a moment, so that a tap lands on whom it was meant for.
  const rising = useSteadyOrder(byChance(others, chances)).find(({ player }) =>
    chances.has(player)
  );
  return (
    <div class="commentary">
      <p class="reason">{explainLead(gamesOf(race)) || goalOf(race)}</p>
      {rising && (
        <button class="one-to-watch" onClick={() => onFollow(rising.player)}>
          <Name of={rising} /> <ChanceBadge chance={chances.get(rising.player)!} />
        </button>
      )}
      <Ticker highlights={highlights} race={race} />
    </div>
  );
}

/** The latest highlights, newest first, as many as there is room for. */
const Ticker = ({ highlights, race }: { highlights: Highlight[]; race: Api.Race }) => (
  <ol class="ticker" aria-label={gettext("Highlights")}>
    {highlights.map(({ id, player, ms, text }) => {
      const about = race.standings.find((row) =>
        row.player === player
      );
      return (
        <li key={id}>
          {about && <Emblem of={about} />} <span>{text}</span> <time>{clockAt(ms)}</time>
        </li>
      );
    })}
  </ol>
);
