/** The big screen, of a race or of an event. */

import { EventScreen } from "@/games/features/events/frontend/event-screen.tsx";
import { useRoundOnScreen } from "@/games/features/events/frontend/round.tsx";
import { mount, type Route } from "../common/router.tsx";
import { unlockSoundOnClick } from "../common/sound.ts";
import { useWakeLock } from "../common/wake-lock.ts";
import { useRaceView } from "../races/view.ts";
import { RaceScreen } from "../tv/race-screen.tsx";

function BigScreen({ section, code }: Route) {
  useWakeLock(true);
  return section === "e" ? <EventScreen code={code} /> : <RaceOrRound code={code} />;
}

function RaceOrRound({ code }: { code: string }) {
  const view = useRaceView(code, { asSpectator: true });
  const event = useRoundOnScreen(view?.race);
  return view && <RaceScreen {...view} eventName={event?.name} />;
}

unlockSoundOnClick();
mount(BigScreen);
