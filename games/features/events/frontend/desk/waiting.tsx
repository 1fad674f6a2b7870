/** Who waits for an organiser's yes. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { useOnChange } from "@/games/frontend/common/hooks.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { useEventAction } from "../actions.ts";
import { RemovalQuestion } from "../organiser.tsx";
import type { LiveEvent } from "../state.ts";
import { byPlayer, called, SearchField, SteadyList, Who } from "./steady-list.tsx";

export function Waiting({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  const [search, setSearch] = useState("");
  const [unwanted, setUnwanted] = useState<Api.Person | null>(null);
  const [isAsking, setAsking] = useState(false);
  const [waiting, entrants] = [byPlayer(event.waiting), byPlayer(event.entrants)];
  // Another organiser may have answered them first.
  useOnChange(unwanted && waiting.has(unwanted.player), (waited) => waited && setUnwanted(null));

  function row(person: Api.TeamMember) {
    const { player } = person;
    const name = nameOf(person);
    return (
      <>
        <Who person={person} team={person.team} />
        {waiting.has(player)
          ? (
            <>
              <button
                class="quiet icon turn-away"
                aria-label={gettext("Turn away %(name)s", { name })}
                onClick={() => setUnwanted(person)}
              />
              <button
                aria-label={gettext("Let in %(name)s", { name })}
                onClick={() => act("let-in", { player, if_waiting: true })}
              >
                {gettext("Let in")}
              </button>
            </>
          )
          : entrants.has(player)
          ? <span class="standing here">{gettext("In")}</span>
          : <span class="standing">{gettext("Gone")}</span>}
      </>
    );
  }

  return (
    <section class="desk-tab" aria-label={gettext("Waiting for your yes")}>
      <div class="desk-tools">
        <SearchField value={search} onInput={setSearch} />
        <button disabled={!waiting.size} onClick={() => setAsking(true)}>
          {gettext("Let all in")}
        </button>
      </div>
      {/* Those who have had their answer are cleared away once nobody waits. */}
      <SteadyList
        key={`${waiting.size > 0} ${search}`}
        id="waiting"
        people={called(search, event.waiting)}
        row={row}
        empty={search
          ? gettext("Nobody of that name is waiting.")
          : event.needs_approval
          ? gettext("Nobody is waiting.")
          : gettext("Nobody has to wait: anyone with the link gets in.")}
      />
      {unwanted && (
        <RemovalQuestion
          code={event.code}
          person={unwanted}
          isWaiting
          onClose={() => setUnwanted(null)}
        />
      )}
      {isAsking && (
        <Question
          id="question"
          title={gettext("Let all in?")}
          no={gettext("Back")}
          answers={
            <button class="primary" onClick={() => act("let-all-in")}>
              {gettext("Let them in")}
            </button>
          }
          onClose={() => setAsking(false)}
        >
          <p>
            {ngettext(
              "%(count)s person is waiting.",
              "%(count)s people are waiting.",
              waiting.size,
            )}
          </p>
        </Question>
      )}
    </section>
  );
}
