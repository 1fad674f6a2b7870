/** Choosing a team on joining, and changing it until one has played. */

import { useState } from "preact/hooks";
import { isolate } from "@/emperor_site/frontend/bidi.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { useOnChange } from "@/games/frontend/common/hooks.ts";
import { useEventAction } from "./actions.ts";
import { isRunning, type LiveEvent, ownEntry, ownRow } from "./state.ts";

/** The server trims it. An empty value would not pass for a choice. */
const NO_TEAM = " ";

const Options = ({ teams }: { teams: string[] }) => (
  <>
    {teams.map((team) => <option key={team} value={team}>{isolate(team)}</option>)}
    <option value={NO_TEAM}>{gettext("No team")}</option>
  </>
);

const hasPlayed = (event: LiveEvent) =>
  isRunning(event) && Boolean(ownRow(event) ?? ownEntry(event)?.race);

/** For the form that joins. Someone who comes back in the same evening keeps their team. */
export const TeamField = ({ event }: { event: LiveEvent }) =>
  event.teams.length > 0 && !hasPlayed(event) && (
    <label>
      <span>{gettext("Your team")}</span>
      <select name="team" required>
        <option value="">{gettext("Choose a team")}</option>
        <Options teams={event.teams} />
      </select>
    </label>
  );

export function OwnTeam({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  // Shown until the socket brings the change, or the server refuses it.
  const [chosen, setChosen] = useState<string | null>(null);
  const own = ownEntry(event) ?? event.waiting.find(({ player }) => player === event.you);
  useOnChange(own?.team, () => setChosen(null));
  if (!own || !event.teams.length) return null;
  if (hasPlayed(event)) {
    return own.team && (
      <p id="own-team">
        {gettextJsx("You play for %(team)s.", {
          team: (
            <b>
              <bdi>{own.team}</bdi>
            </b>
          ),
        })}
      </p>
    );
  }
  async function choose(team: string) {
    setChosen(team);
    if (!await act("join", { team })) setChosen(null);
  }
  return (
    <label id="own-team">
      <span>{gettext("Your team")}</span>
      <select
        value={chosen ?? own.team ?? NO_TEAM}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <Options teams={event.teams} />
      </select>
    </label>
  );
}
