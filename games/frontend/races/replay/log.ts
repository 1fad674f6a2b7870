import { useEffect, useState } from "preact/hooks";
import { gamesOf, keyOf } from "../../common/players.ts";
import { request } from "../../live/api.ts";
import type { RaceView } from "../view.ts";
import type { RaceSteps } from "./timeline.ts";

export type ReplayLog = RaceSteps | "loading" | "failed";

/** Loads the moves of a finished race, once they are wanted. They are then kept. */
export function useReplayLog({ race }: RaceView, isWanted: boolean) {
  const [log, setLog] = useState<ReplayLog>("loading");
  // The log goes by the players' keys, and a key changes when its account is deleted.
  const players = gamesOf(race).map(keyOf).sort();
  const isStale = typeof log === "object" && !players.every((key) => Object.hasOwn(log.games, key));
  const isMissing = log === "loading" || isStale;
  useEffect(() => {
    if (isWanted && isMissing) loadLog(race).then(setLog);
  }, [isWanted, isMissing, String(players)]);
  return { log: isStale ? "loading" as const : log, onRetry: () => setLog("loading") };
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
