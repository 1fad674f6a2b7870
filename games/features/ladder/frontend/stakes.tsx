/** Before a quick race: whom the reader faces, and whether they have moved up. */

import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";

export const climberOf = (race: Api.Race, player: string | null) =>
  race.ladder?.people.find((one) => one.player === player);

export function Rating({ race, player }: { race: Api.Race; player: string }) {
  const rated = climberOf(race, player) ?? race.ladder?.bots.find((bot) => bot.player === player);
  return rated && (
    <span class="ladder-rating" title={gettext("Rating")}>{formatNumber(rated.rating)}</span>
  );
}

export const MovedUpNote = ({ race, you }: RaceView) =>
  climberOf(race, you)?.moved_up && (
    <p id="moved-up" class="moved-up">
      {ngettext(
        "You have moved up: now it is %(count)s card, on deals that take planning.",
        "You have moved up: now it is %(count)s cards, on deals that take planning.",
        race.target,
      )}
    </p>
  );

export const Field = (view: RaceView) => (
  <>
    <ul class="ladder-field" aria-label={gettext("Racers")}>
      {view.race.standings.map((row) => (
        <li key={row.player}>
          <Name of={row} /> <Rating race={view.race} player={row.player} />
        </li>
      ))}
    </ul>
    <MovedUpNote {...view} />
  </>
);
