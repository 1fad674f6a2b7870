import type { RaceView } from "../view.ts";
import { Confetti } from "./confetti.tsx";
import { Fountain } from "./fountain.tsx";
import { broughtAllHome, hasWonSprint } from "./outcome.ts";

/** For whoever has just won, or brought every card home, while others play on. */
export function EarlyCheer(view: RaceView) {
  const { race, me: { seat } } = view;
  if (seat && broughtAllHome(race, seat)) return <Fountain />;
  return hasWonSprint(view) && <Confetti />;
}
