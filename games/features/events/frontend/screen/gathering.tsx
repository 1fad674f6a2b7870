/** Before the first round: the way in, and who has come. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { playerCount } from "@/games/frontend/common/format.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, isNear, roundSettings } from "../state.ts";
import { newestInSlots } from "./figures.ts";
import { useJoinLink } from "./join-link.ts";
import { sizeOf } from "./tables.tsx";
import { describeWayToAnAccount, WayIn } from "./way-in.tsx";

const NAMES = { alone: 20, besideTeams: 10 };
const TEAMS = { room: 8, staying: 0 };

export function Gathering(view: EventView) {
  const { event } = view;
  const { counts, entrants, teams } = event;
  const joinLink = useJoinLink(event.code);
  const toAnAccount = describeWayToAnAccount(joinLink);
  const room = teams.length ? NAMES.besideTeams : NAMES.alone;
  return (
    <section class="arrivals" aria-label={gettext("Who is coming")}>
      <WayIn {...view} joinLink={joinLink} />
      <div class="column">
        <div class="plate grows">
          <h2>
            {gettext("Who is coming")}{" "}
            {counts.entrants > room && <small>{gettext("The newest")}</small>}
          </h2>
          <Count {...view} />
          <ol id="names" class="names">
            {newestInSlots(entrants, counts.entrants, room).map((entrant) => (
              <li key={entrant.player} class={classes(entrant.there && "ready", sizeOf(entrant))}>
                <Name of={entrant} />
              </li>
            ))}
          </ol>
        </div>
        {teams.length > 0 && <TeamSizes {...view} />}
        {toAnAccount
          ? <p class="plate note onward">{toAnAccount}</p>
          : <p class="plate note">{describeFormat(roundSettings(event))}</p>}
      </div>
    </section>
  );
}

function Count(view: EventView) {
  const { entrants, there, waiting } = view.event.counts;
  return (
    <p class="figures">
      <b>{playerCount(entrants)}</b>{" "}
      {there < entrants && isNear(view) && (
        <span>{ngettext("%(count)s is here", "%(count)s are here", there)}</span>
      )} {waiting > 0 && (
        <span class="onward">
          {ngettext("%(count)s waits to be let in", "%(count)s wait to be let in", waiting)}
        </span>
      )}
    </p>
  );
}

function TeamSizes({ event: { teams, team_standings } }: EventView) {
  const members = new Map(team_standings.map(({ name, members }) => [name, members]));
  return (
    <ul id="team-sizes" class="plate" aria-label={gettext("Teams")}>
      {inTurn(teams, TEAMS, useTurn()).map((name) => (
        <li key={name}>
          <bdi class={sizeOf({ name })}>{name}</bdi> <b>{playerCount(members.get(name) ?? 0)}</b>
        </li>
      ))}
    </ul>
  );
}
