/** Whom a race is waiting for, and who has not turned up. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { namesOrCount } from "../common/format.ts";
import { isPerson } from "../common/players.ts";

/** So few lanes have room, whoever is there. */
const DUEL = 2;

/** Those who are gone without having played. They get no lane, unless nobody else would. */
export function absentFrom({ standings, together }: Api.Race, away: string[]) {
  const absent = standings.filter(({ player, seq, best, stop_reason }) =>
    !best && (stop_reason === "absent" || !seq && away.includes(player))
  );
  return together || standings.length <= DUEL || absent.length === standings.length ? [] : absent;
}

export function awaitedInLobby({ applicants, awaited, standings, seats, quick }: Api.Race) {
  const unready = standings.filter((row) => isPerson(row) && !row.ready);
  if (applicants.length) {
    return gettext("Waiting for the host to let in %(names)s", { names: namesOrCount(applicants) });
  }
  if (awaited.length) {
    return gettext("Waiting for %(names)s to come back", { names: namesOrCount(awaited) });
  }
  if (quick || standings.length < Math.min(DUEL, seats)) return gettext("Waiting for players");
  return unready.length
    ? gettext("Waiting for %(names)s to press Ready", { names: namesOrCount(unready) })
    : gettext("Waiting for the host to start");
}

/** Null until someone's game is over. */
export function awaitedInRace(race: Api.Race, away: string[]) {
  const absent = absentFrom(race, away);
  const inPlay = race.standings.filter(({ status }) => status === "playing");
  const racing = inPlay.filter((row) => !absent.includes(row));
  if (!inPlay.length || racing.length === race.standings.length - absent.length) return null;
  return gettext("Waiting for %(names)s to finish", {
    names: namesOrCount(racing.length ? racing : inPlay),
  });
}
