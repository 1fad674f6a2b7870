/** Who has a seat, who hosts, and who comes next. */

import { ngettext } from "@/emperor_site/frontend/i18n.ts";
import { includesPlayer, isGhost } from "../common/players.ts";

/** The owner, whenever they are there, and else whoever stands in for them. */
export function hostOf({ owner, host, standings }: Api.Race, away: string[]) {
  const present = standings.find(({ player }) => player === owner && !away.includes(player));
  return present ?? standings.find(({ player }) => player === host);
}

/** Ghosts need no seat. */
const seatsTaken = (race: Api.Race) => race.standings.filter((row) => !isGhost(row)).length;

export const isFull = (race: Api.Race) => seatsTaken(race) >= race.seats;

export const mayAddBot = (race: Api.Race) => !isFull(race) && !race.rated && !race.together;

export const describeSeats = (race: Api.Race) =>
  ngettext("%(taken)s of %(count)s seat", "%(taken)s of %(count)s seats", race.seats, {
    taken: seatsTaken(race),
  });

/** The latecomers in the queue for whom the next race has a spare seat. */
export const incoming = (race: Api.Race) =>
  race.queue.filter(({ player }) => !includesPlayer(race.standings, player))
    .slice(0, race.seats - seatsTaken(race));
