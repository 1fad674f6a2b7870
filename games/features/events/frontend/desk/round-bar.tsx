/** The desk's main buttons, at the foot of the screen. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useOnChange, useTimeout } from "@/games/frontend/common/hooks.ts";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { isInRound, isOver, type LiveEvent, ownRound } from "../state.ts";
import { EndButton, HoldButton, nextRound, StartButton } from "./round-buttons.tsx";

/** After the buttons have changed, a press within this time was meant for the old ones. */
const SETTLING_MS = 700;

export function RoundBar({ event }: { event: LiveEvent }) {
  const isOn = isInRound(event);
  const ownGame = ownRound(event);
  const isSettling = useHasJustChanged([event.round, isOn, event.held].join());
  if (isOver(event) && !isOn) return null;
  const props = { event, isSettling };
  return (
    <footer class="round-bar">
      {ownGame && (
        <a class="button primary" href={raceUrl(ownGame)} data-in-place>{gettext("Your game")}</a>
      )}
      <HoldButton {...props} />
      {isOn
        ? <EndButton key={event.round} {...props} />
        : <StartButton key={nextRound(event)} isPrimary {...props} />}
    </footer>
  );
}

function useHasJustChanged(value: string) {
  const [hasChanged, setChanged] = useState(false);
  useOnChange(value, () => setChanged(true));
  useTimeout(() => setChanged(false), hasChanged ? SETTLING_MS : null, value);
  return hasChanged;
}
