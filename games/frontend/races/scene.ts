/** Which stage a race is at. */

import { isGhost, isHeat } from "../common/players.ts";
import type { RaceView } from "./view.ts";

export type Scene =
  | "lobby"
  | "countdown"
  | "playing"
  | "watching"
  | "field"
  | "results"
  | "cancelled"
  | "gone";

/** A heat has no boards to watch, and no results until its round is over. It shows the `field`. */
export function sceneOf({ connection, race, me, sealed }: RaceView): Scene {
  if (connection === "gone") return "gone";
  if (race.status === "finished") return isHeat(race) && sealed ? "field" : "results";
  if (race.status !== "running") return race.status;
  if (me.seat?.status === "playing") return "playing";
  return isHeat(race) ? "field" : "watching";
}

export const isOver = ({ status }: Pick<Api.Race, "status">) =>
  status === "finished" || status === "cancelled";

export const isUnderWay = ({ status }: Pick<Api.Race, "status">) =>
  status === "countdown" || status === "running";

/** Whether the server is still looking for a winnable deal. */
export const isDealing = ({ commitment, status }: Api.Race) =>
  commitment === null && (status === "lobby" || status === "countdown");

export const isPractice = ({ head_start }: Api.Race) => head_start !== null;

export const isDailyTry = (race: Api.Race) =>
  race.daily !== null && !isPractice(race) && !race.standings.some(isGhost);

export const isSolo = ({ seats }: Api.Race) => seats === 1;

/** Whether the reader's rivals are all bots, and have all crossed the line. */
export function isBeatenByBots({ race, you }: RaceView) {
  const rivals = race.standings.filter(({ player }) => player !== you);
  return rivals.length > 0 &&
    rivals.every(({ kind, status }) => kind === "bot" && status === "won");
}
