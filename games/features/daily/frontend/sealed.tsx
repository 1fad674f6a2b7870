/** What a race's page shows of a try at the daily deal. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";

export const DailyLink = ({ race, hasPlayed }: { race: Api.Race; hasPlayed?: boolean }) => (
  <a class="button primary" href={`/daily/?variant=${race.variant}`}>
    {hasPlayed ? gettext("Back to the daily deal") : gettext("Go to the daily deal")}
  </a>
);

export const SealedNote = ({ race }: { race: Api.Race }) => (
  <div class="panel stack seal">
    <p class="message">
      {gettextJsx(
        "<b>Sealed.</b> This is the daily deal, and everyone plays the same cards. They stay hidden until you have finished your own try, or the day is over (UTC).",
      )}
    </p>
    <div class="buttons">
      <DailyLink race={race} />
    </div>
  </div>
);
