/** Everyone who is in the event or kept out of it, and what can be done about each. */

import { useState } from "preact/hooks";
import { isolate } from "@/emperor_site/frontend/bidi.ts";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { Dialog } from "@/games/frontend/common/dialog.tsx";
import { useOnChange } from "@/games/frontend/common/hooks.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import { nameOf } from "@/games/frontend/common/players.ts";
import { useEventAction } from "../actions.ts";
import { MembersOnlyNote } from "../members-only-note.tsx";
import { RemovalQuestion } from "../organiser.tsx";
import type { LiveEvent } from "../state.ts";
import { describeNoEntrants } from "../words.ts";
import { byPlayer, called, SearchField, SteadyList, Who } from "./steady-list.tsx";

type Filter = [key: string, label: string, people: Api.Person[]];

function filtersOf({ entrants, teams, kept_out }: LiveEvent): Filter[] {
  const inTeam = (name: string | null) => entrants.filter(({ team }) => team === name);
  const withoutTeam: Filter[] = teams.length ? [["no team", gettext("No team"), inTeam(null)]] : [];
  return [
    ["all", gettext("Everyone"), entrants],
    ["away", gettext("Not here"), entrants.filter(({ there }) => !there)],
    ["playing", gettext("Playing"), entrants.filter(({ playing }) => playing)],
    ...withoutTeam,
    ...teams.map((name): Filter => [`team ${name}`, isolate(name), inTeam(name)]),
    ["kept out", gettext("Kept out"), kept_out],
  ];
}

export function People({ event, isShown }: { event: LiveEvent; isShown: boolean }) {
  const act = useEventAction(event.code);
  const [search, setSearch] = useState("");
  const [filterKey, setFilterKey] = useState("all");
  const [chosen, choose] = useState<string | null>(null);
  const chosenEntrant = event.entrants.find(({ player }) => player === chosen);
  useOnChange(!chosenEntrant, () => chosenEntrant ?? choose(null)); // or it would open on their return
  if (!isShown) return null;

  const filters = filtersOf(event);
  const [key, , people] = filters.find(([key]) => key === filterKey) ?? filters[0];
  const [entrants, keptOut] = [byPlayer(event.entrants), byPlayer(event.kept_out)];

  function row(person: Api.Person) {
    const { player } = person;
    const entrant = entrants.get(player);
    const who = <Who person={person} team={entrant?.team} />;
    if (entrant) {
      return (
        <button class="person" onClick={() => choose(player)}>
          {who} <Presence entrant={entrant} />
        </button>
      );
    }
    return (
      <>
        {who}
        {keptOut.has(player) && key === "kept out"
          ? (
            <button
              aria-label={gettext("Allow %(name)s back", { name: nameOf(person) })}
              onClick={() => act("let-in", { player })}
            >
              {gettext("Allow back")}
            </button>
          )
          : (
            <span class="standing">
              {keptOut.has(player)
                ? gettext("Kept out")
                : key === "kept out"
                ? gettext("May join")
                : gettext("Gone")}
            </span>
          )}
      </>
    );
  }

  return (
    <section class="desk-tab" aria-label={pgettext("desk", "People")}>
      <div class="desk-tools">
        <SearchField value={search} onInput={setSearch} />
        <select
          aria-label={gettext("Show")}
          value={key}
          onChange={({ currentTarget }) => setFilterKey(currentTarget.value)}
        >
          {/* With no counts: a phone closes or redraws an open list whose words change. */}
          {filters.map(([key, label]) => <option key={key} value={key}>{label}</option>)}
        </select>
      </div>
      <SteadyList
        key={`${key} ${search}`}
        id="people"
        people={called(search, people)}
        row={row}
        empty={search || key !== "all" ? gettext("Nobody matches.") : describeNoEntrants(event)}
      />
      {event.status === "scheduled" && <MembersOnlyNote />}
      {chosenEntrant && (
        <PersonDialog
          event={event}
          entrant={chosenEntrant}
          onClose={() => choose(null)}
        />
      )}
    </section>
  );
}

function Presence({ entrant: { playing, there } }: { entrant: Api.Entrant }) {
  if (playing) return <span class="standing here">{gettext("Playing")}</span>;
  return there
    ? <span class="standing">{gettext("Here")}</span>
    : <span class="standing away">{gettext("Not here")}</span>;
}

interface PersonDialogProps {
  event: LiveEvent;
  entrant: Api.Entrant;
  onClose(): void;
}

function PersonDialog({ event, entrant, onClose }: PersonDialogProps) {
  const act = useEventAction(event.code);
  const [isRemoving, setRemoving] = useState(false);
  if (isRemoving) return <RemovalQuestion code={event.code} person={entrant} onClose={onClose} />;

  function moveTo(team: string | null) {
    onClose();
    if (team !== entrant.team) act("team", { player: entrant.player, team });
  }
  return (
    <Dialog id="person" closesOnBackdrop onClose={onClose}>
      <div class="stack">
        <h2 id="person-title">
          <span>
            <Name of={entrant} />
          </span>
        </h2>
        {event.teams.length > 0 && (
          <div class="teams" role="group" aria-label={gettext("Team")}>
            {[...event.teams, null].map((team) => (
              <button
                key={team}
                aria-pressed={team === entrant.team}
                onClick={() => moveTo(team)}
              >
                <bdi>{team ?? gettext("No team")}</bdi>
              </button>
            ))}
          </div>
        )}
        <div class="buttons">
          <button autofocus onClick={onClose}>{gettext("Back")}</button>
          <button class="danger" onClick={() => setRemoving(true)}>{gettext("Remove…")}</button>
        </div>
      </div>
    </Dialog>
  );
}
