import { isSolo } from "../scene.ts";
import type { RaceView } from "../view.ts";

/** Which of the lobby's buttons is the main one. Someone who is ready, and no host, just waits. */
export function nextStep({ race, me }: Pick<RaceView, "race" | "me">) {
  if (!me.seat) return "join";
  if (me.isHost && race.applicants.length) return "let-in";
  if (isSolo(race)) return "start";
  if (race.standings.length === 1 && !race.awaited.length) return "invite";
  if (!me.seat.ready) return "ready";
  return me.isHost ? "start" : "wait";
}
