/** The app of races and events. This folder is where the core's components meet the features'. */

import type { ComponentType } from "preact";
import { EventPage } from "@/games/features/events/frontend/event-page.tsx";
import { EventFollower } from "@/games/features/events/frontend/follower.tsx";
import { followLinksInPlace, mount, type Route } from "../common/router.tsx";
import { unlockSoundOnClick } from "../common/sound.ts";
import { RacePage } from "./race-page.tsx";

export function startApp(Desk: ComponentType<{ code: string }>) {
  function App({ section, code, page }: Route) {
    if (section !== "e") return <RacePage code={code} />;
    return page === "desk" ? <Desk code={code} /> : <EventPage code={code} />;
  }

  unlockSoundOnClick();
  followLinksInPlace();
  mount(App, EventFollower);
}
