/** The app of races and events. This folder is where the core's components meet the features'. */

import { EventPage } from "@/games/features/events/frontend/event-page.tsx";
import { EventFollower } from "@/games/features/events/frontend/follower.tsx";
import { followLinksInPlace, mount } from "../common/router.tsx";
import { unlockSoundOnClick } from "../common/sound.ts";
import { RacePage } from "./race-page.tsx";

unlockSoundOnClick();
followLinksInPlace();
mount(
  ({ section, code }) => section === "e" ? <EventPage code={code} /> : <RacePage code={code} />,
  EventFollower,
);
