import { useEffect, useState } from "preact/hooks";
import { gamesOf, keyOf } from "../../common/players.ts";
import { request } from "../../live/api.ts";
import type { RaceView } from "../view.ts";
import type { RaceSteps } from "./timeline.ts";

export type ReplayLog = RaceSteps | "loading" | "empty" | "failed";

/** Loads the moves of a finished race, once they are wanted and the reader may see them. */
export function useReplayLog({ race, sealed }: RaceView, isWanted: boolean): ReplayLog {
  const [log, setLog] = useState<ReplayLog>("loading");
  const hasMoves = race.standings.some(({ seq }) => seq);
  // The log goes by the players' keys, and a key changes when its account is deleted.
  const players = gamesOf(race).map(keyOf).sort();
  useEffect(() => {
    if (isWanted && hasMoves && !sealed) loadLog(race).then(setLog);
  }, [isWanted, sealed, String(players)]);
  if (!hasMoves) return "empty";
  const isStale = typeof log === "object" && !players.every((key) => Object.hasOwn(log.games, key));
  return isStale ? "loading" : log;
}

async function loadLog({ code, together }: Api.Race): Promise<ReplayLog> {
  const { answer: log } = await request<RaceSteps>("GET", `races/${code}/replay/`);
  if (!log || !together) return log ?? "failed";
  // Only the record says who made each move on a shared board.
  const { answer: record } = await request<Api.Record>("GET", `races/${code}/record/`);
  for (const { player, moves } of record?.games ?? []) {
    log.games[player].forEach((step, index) => step.by = moves[index][2] as string);
  }
  return log;
}
