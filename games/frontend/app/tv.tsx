/** The big screen, of a race or of an event. */

import { EventOnScreen, EventScreen } from "@/games/features/events/frontend/event-screen.tsx";
import { EventFollower, useFollowedEvent } from "@/games/features/events/frontend/follower.tsx";
import { useRoundOnScreen } from "@/games/features/events/frontend/round.tsx";
import { mount, type Route, type ShellProps } from "../common/router.tsx";
import { unlockSoundOnClick } from "../common/sound.ts";
import { useWakeLock } from "../common/wake-lock.ts";
import { type RaceView, useRaceView } from "../races/view.ts";
import { isTransparent } from "../tv/parts.tsx";
import { RaceScreen } from "../tv/race-screen.tsx";

function Shell(props: ShellProps) {
  useWakeLock(true);
  return <EventFollower {...props} asSpectator />;
}

const BigScreen = ({ section, code }: Route) =>
  section === "e" ? <EventScreen code={code} /> : <RaceOrRound code={code} />;

function RaceOrRound({ code }: { code: string }) {
  const view = useRaceView(code, { asSpectator: true });
  const event = useFollowedEvent();
  if (view) return <Screen {...view} />;
  // Until the race's socket has answered.
  return event ? <EventOnScreen {...event} /> : !isTransparent() && <main class="tv" />;
}

function Screen(view: RaceView) {
  const event = useRoundOnScreen(view.race);
  return <RaceScreen {...view} eventName={event?.name} />;
}

unlockSoundOnClick();
mount(BigScreen, Shell);
