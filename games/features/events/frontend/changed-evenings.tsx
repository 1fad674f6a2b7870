/** The coming evenings of a weekly event that are moved or skipped, in the reader's own zone. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { formatHour, readerLocale } from "@/emperor_site/frontend/intl.ts";
import type { LiveEvent } from "./state.ts";

const MOST_SHOWN = 3;

const dayOf = (time: string) =>
  new Date(time).toLocaleDateString(readerLocale, { day: "numeric", month: "short" });

export function ChangedEvenings({ event }: { event: LiveEvent }) {
  const lines = event.changed_evenings.map((one) => <p key={one.date}>{describe(one)}</p>);
  const later = lines.slice(MOST_SHOWN);
  if (!lines.length) return null;
  return (
    <div id="changed-evenings">
      {lines.slice(0, MOST_SHOWN)}
      {later.length > 0 && (
        <details>
          <summary class="button quiet">
            {ngettext("%(count)s later change", "%(count)s later changes", later.length)}
          </summary>
          {later}
        </details>
      )}
    </div>
  );
}

function describe({ planned_at, starts_at }: Api.ChangedEvening) {
  const day = dayOf(planned_at);
  if (!starts_at) return <b>{gettext("No evening on %(day)s", { day })}</b>;
  const values = { day, new_day: dayOf(starts_at), hour: formatHour(new Date(starts_at)) };
  return (
    <b>
      {values.new_day === day
        ? gettext("On %(day)s, it starts at %(hour)s", values)
        : gettext("The evening of %(day)s is moved to %(new_day)s at %(hour)s", values)}
    </b>
  );
}
