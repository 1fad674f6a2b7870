/** An event's page. It takes an entrant into each round that seats them. */

import { useState } from "preact/hooks";
import { useBodyData, useOnChange, useTitle } from "@/games/frontend/common/hooks.ts";
import { NoticeArea, OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { Flashes, useLeaveFor } from "@/games/frontend/common/router.tsx";
import { play } from "@/games/frontend/common/sound.ts";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { EventHeader } from "./header.tsx";
import { OrganiserButtons, WaitingList } from "./organiser.tsx";
import {
  Champion,
  ChatPanel,
  EntrantsPanel,
  EveningPanel,
  LinkPanel,
  RulesPanel,
  SeasonPanel,
} from "./panels.tsx";
import { PastEvenings } from "./past.tsx";
import {
  type EventView,
  hasJustEnded,
  isOrganiser,
  isOver,
  ownEntry,
  useEventView,
} from "./state.ts";

export function EventPage({ code }: { code: string }) {
  const view = useEventView(code);
  return <main class="page race event">{view && <Contents {...view} />}</main>;
}

function Contents(view: EventView) {
  const { event, connection } = view;
  useTitle(`${event.name} · Emperor`);
  useBodyData("event", event.code);

  // With `?stay`, someone who has a game to play has come to look at this page.
  const [skipped] = useState(new URLSearchParams(location.search).has("stay") && event.race);
  const round = ownEntry(event)?.playing && event.race !== skipped && event.race;
  useLeaveFor(round ? raceUrl(round) : null, () => play("round"));

  const justEnded = hasJustEnded(view);
  useOnChange(event.status, (before) => before === "running" && justEnded && scrollTo(0, 0));

  const isOpen = !isOver(event);
  const organises = isOpen && isOrganiser(event);
  return (
    <>
      <Flashes />
      {justEnded && <Champion {...view} />}
      <EventHeader {...view} />
      {organises && <OrganiserButtons event={event} />}
      {organises && event.waiting.length > 0 && <WaitingList event={event} />}
      {!justEnded && <Champion {...view} />}
      {connection !== "gone" && (
        <div class="columns">
          <div>
            <EveningPanel {...view} />
            {isOpen && <EntrantsPanel {...view} />}
            <SeasonPanel {...view} />
          </div>
          <div>
            <ChatPanel {...view} />
            {isOpen && <LinkPanel {...view} />}
            {isOpen && <RulesPanel {...view} />}
          </div>
        </div>
      )}
      <PastEvenings event={event} />
      <NoticeArea>
        {connection === "reconnecting" && <OfflineNotice />}
      </NoticeArea>
    </>
  );
}
