/** The list of past evenings. Each opens to its table, which links to its races. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { spreadsheetUrl } from "@/games/frontend/common/urls.ts";
import { request } from "@/games/frontend/live/api.ts";
import { Scroller } from "@/games/frontend/rematches/points.tsx";
import { type LiveEvent, pastEvenings } from "./state.ts";
import { EveningTable, TeamsTable } from "./tables.tsx";
import { dayOf, describePastEvening } from "./words.ts";

export function PastEvenings({ event }: { event: LiveEvent }) {
  const evenings = pastEvenings(event);
  return evenings.length > 0 && (
    <section class="panel stack" aria-labelledby="past-title">
      <h2 id="past-title">{gettext("Past evenings")}</h2>
      <ol id="evenings" class="evenings">
        {evenings.map((evening) => (
          <PastEvening key={evening.number} event={event} evening={evening} />
        ))}
      </ol>
      <a class="button" href={spreadsheetUrl(event.code)}>
        {gettext("Download the results")}
      </a>
    </section>
  );
}

function PastEvening({ event, evening }: { event: LiveEvent; evening: Api.Evening }) {
  const { notify } = useNotifier();
  const [table, setTable] = useState<Api.EveningTable | null>(null);
  async function load() {
    const route = `events/${event.code}/evenings/${evening.number}/`;
    const { answer, refusal } = await request<Api.EveningTable>("GET", route);
    if (refusal) notify(refusal.message);
    if (answer) setTable(answer);
  }
  return (
    <li>
      <details class="sheet" onToggle={({ currentTarget }) => currentTarget.open && load()}>
        <summary>
          <b>{dayOf(evening.began_at)}</b> <span>{describePastEvening(evening)}</span>
        </summary>
        {table && (
          <>
            <Scroller label={gettext("Points by round")}>
              <EveningTable rows={table.standings} you={event.you} races={table.rounds} />
            </Scroller>
            {table.team_standings.length > 0 && (
              <Scroller label={gettext("Teams")}>
                <TeamsTable rows={table.team_standings} />
              </Scroller>
            )}
          </>
        )}
      </details>
    </li>
  );
}
