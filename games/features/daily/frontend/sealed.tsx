/** What a race's page shows of a try at the daily deal. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { isSprint } from "@/games/frontend/common/format.ts";

/** A finished race has a `seed` once its day is over. */
function dailyUrl(race: Api.Race) {
  const query = new URLSearchParams({ variant: race.variant });
  if (isSprint(race)) query.set("format", "sprint");
  if (race.daily && race.seed !== null) query.set("day", race.daily);
  return `/daily/?${query}`;
}

export const DailyLink = ({ race, hasPlayed }: { race: Api.Race; hasPlayed?: boolean }) => (
  <a class="button primary" href={dailyUrl(race)}>
    {hasPlayed ? gettext("See the day’s table") : gettext("Go to the daily deal")}
  </a>
);

export const SealedNote = ({ race }: { race: Api.Race }) => (
  <div class="panel stack seal">
    <p class="message">
      {gettextJsx(
        "<b>Sealed.</b> This is a daily deal, and everyone plays the same cards. They stay hidden until you have finished your own try at it, or the day is over (UTC).",
      )}
    </p>
    <div class="buttons">
      <DailyLink race={race} />
    </div>
  </div>
);
