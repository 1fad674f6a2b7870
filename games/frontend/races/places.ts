/** Which of a race's places hold for its round of an event. */

import { isHeat } from "../common/players.ts";

const neverCame = ({ stop_reason }: Api.Standing) => stop_reason === "absent";

/** A heat's places say nothing of the whole field, and a round gives none to whoever never came. */
export function withTruePlaces(race: Api.Race): Api.Race {
  const isUnplaced = (row: Api.Standing) => isHeat(race) || neverCame(row);
  if (race.round === null || !race.standings.some(isUnplaced)) return race;
  const standings = race.standings.map((row) => isUnplaced(row) ? { ...row, place: null } : row);
  if (!isHeat(race)) standings.sort((a, b) => Number(!a.place) - Number(!b.place));
  return { ...race, standings };
}
