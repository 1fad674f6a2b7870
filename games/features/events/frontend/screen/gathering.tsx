/** Before the first round: the way in, and who has come. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { playerCount } from "@/games/frontend/common/format.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { sum } from "@/games/frontend/tv/columns.ts";
import { Fitted } from "@/games/frontend/tv/fitted.tsx";
import { Caption } from "@/games/frontend/tv/frame.tsx";
import { useTurn } from "@/games/frontend/tv/in-turns.tsx";
import { People, type Tile, WALL } from "@/games/frontend/tv/people.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, isNear, roundSettings } from "../state.ts";
import { newestInSlots } from "./figures.ts";
import { useJoinLink } from "./join-link.ts";
import { describeWayToAnAccount, WayIn } from "./way-in.tsx";

const NAMES_ABOVE_TEAMS = 21;
const TEAMS = { room: 3, staying: 0 };

export function Gathering(view: EventView) {
  const { event } = view;
  const { counts, entrants, teams } = event;
  const joinLink = useJoinLink(event.code);
  const room = teams.length ? NAMES_ABOVE_TEAMS : WALL.room;
  const tiles = newestInSlots(entrants, counts.entrants, room).map((person): Tile =>
    person.there || !isNear(view)
      ? { person }
      : { person, state: "absent", note: gettext("Not here") }
  );
  return (
    <section class="gathering" aria-label={gettext("Who is coming")}>
      <WayIn {...view} joinLink={joinLink} />
      <div class="column">
        <div class="plate titled">
          <h2 class="figures">
            <Fitted>
              <Count {...view} />
            </Fitted>
          </h2>
          <People id="names" tiles={tiles} />
        </div>
        {teams.length > 0 && <TeamSizes {...view} />}
      </div>
      <Caption>
        {describeWayToAnAccount(joinLink) || describeFormat(roundSettings(event))}
      </Caption>
    </section>
  );
}

function Count(view: EventView) {
  const { entrants, there, waiting } = view.event.counts;
  if (!entrants && !waiting) return <b>{gettext("Who will be first?")}</b>;
  return (
    <>
      <b>{playerCount(entrants)}</b>{" "}
      {there < entrants && isNear(view) && (
        <small>{ngettext("%(count)s is here", "%(count)s are here", there)}</small>
      )} {waiting > 0 && (
        <small>
          {ngettext("%(count)s waits to be let in", "%(count)s wait to be let in", waiting)}
        </small>
      )}
    </>
  );
}

function TeamSizes({ event: { counts, teams, team_standings } }: EventView) {
  const members = new Map(team_standings.map(({ name, members }) => [name, members]));
  const sizeOf = (team: string) => members.get(team) ?? 0;
  const inNone = counts.entrants - sum(teams.map(sizeOf));
  return (
    <ul id="team-sizes" aria-label={gettext("Teams")}>
      {inTurn(teams, TEAMS, useTurn()).map((name) => (
        <TeamSize key={name} name={name} size={sizeOf(name)} />
      ))}
      {inNone > 0 && <TeamSize name={gettext("No team")} size={inNone} />}
    </ul>
  );
}

const TeamSize = ({ name, size }: { name: string; size: number }) => (
  <li class="plate">
    <Fitted>
      <bdi>{name}</bdi>
    </Fitted>{" "}
    <small>{playerCount(size)}</small>
  </li>
);
