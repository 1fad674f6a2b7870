/** The big screen of a race that may be a round of an event. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { isHeat } from "@/games/frontend/common/players.ts";
import { useRedirect } from "@/games/frontend/common/router.tsx";
import { eventUrl } from "@/games/frontend/common/urls.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { screenUrl } from "@/games/frontend/tv/frame.tsx";
import { RaceScreen } from "@/games/frontend/tv/race-screen.tsx";
import { useFollowedEvent } from "../follower.tsx";
import { useRoundOnScreen } from "../round.tsx";
import { isInRound } from "../state.ts";
import { EventStatus } from "../status.tsx";
import { Message } from "./message.tsx";
import { roundName } from "./words.ts";

export function RoundScreen(view: RaceView) {
  const { event } = view.race;
  return event && isHeat(view.race) ? <ToTheEvent code={event} /> : <SingleRace {...view} />;
}

/** A heat is only a part of its round. */
function ToTheEvent({ code }: { code: string }) {
  useRedirect(screenUrl(eventUrl(code)));
  return null;
}

function SingleRace(view: RaceView) {
  const { race } = view;
  const event = useRoundOnScreen(race);
  const followed = useFollowedEvent();
  return (
    <RaceScreen
      {...view}
      name={event?.name}
      round={race.is_final
        ? gettext("The final")
        : event && race.round && roundName(event, race.round) || undefined}
      onward={event && followed && !race.is_final && !isInRound(event) && (
        <EventStatus {...followed} />
      )}
      message={event && <Message event={event} />}
    />
  );
}
