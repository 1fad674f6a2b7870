/** The big screen, of a race or of an event. */

import { EventFollower, useFollowedEvent } from "@/games/features/events/frontend/follower.tsx";
import {
  EventOnScreen,
  EventScreen,
} from "@/games/features/events/frontend/screen/event-screen.tsx";
import { RoundScreen } from "@/games/features/events/frontend/screen/round-screen.tsx";
import { mount, type Route, type ShellProps } from "../common/router.tsx";
import { unlockSoundOnClick } from "../common/sound.ts";
import { useWakeLock } from "../common/wake-lock.ts";
import { useRaceView } from "../races/view.ts";
import { Screen } from "../tv/frame.tsx";

function Shell(props: ShellProps) {
  useWakeLock(true);
  return <EventFollower {...props} asSpectator />;
}

const BigScreen = ({ section, code }: Route) =>
  section === "e" ? <EventScreen code={code} /> : <RaceOrRound code={code} />;

function RaceOrRound({ code }: { code: string }) {
  const view = useRaceView(code, { asSpectator: true });
  const event = useFollowedEvent();
  if (view) return <RoundScreen {...view} />;
  // Until the race's socket has answered.
  return event ? <EventOnScreen {...event} /> : <Screen />;
}

unlockSoundOnClick();
mount(BigScreen, Shell);
