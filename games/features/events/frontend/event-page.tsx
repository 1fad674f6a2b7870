/** An event's page. It takes an entrant into each round that seats them. */

import { useState } from "preact/hooks";
import { useOnChange, useTitle } from "@/games/frontend/common/hooks.ts";
import { Loading, NoticeArea, OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { Flashes, useFocusOnArrival, useVisit } from "@/games/frontend/common/router.tsx";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { Description } from "./description.tsx";
import { EntrantsLine } from "./entrants.tsx";
import { useEventAt } from "./follower.tsx";
import { EventHeader } from "./header.tsx";
import { OrganisersMessage } from "./message.tsx";
import { OrganiserButtons } from "./organiser.tsx";
import { OwnPart } from "./own-part.tsx";
import { ChatPanel, EventInvitation, ReportInEvent } from "./panels.tsx";
import { PastEvenings } from "./past.tsx";
import { Champion, EveningPanel, SeasonPanel, TeamsPanel } from "./points-panels.tsx";
import { useEnterRound } from "./round.tsx";
import { LessonLink } from "./rules.tsx";
import {
  type EventView,
  hasJustEnded,
  isOrganiser,
  isOver,
  isRunning,
  ownEntry,
  ownRound,
} from "./state.ts";
import { Tools } from "./tools.tsx";

export function EventPage({ code }: { code: string }) {
  const view = useEventAt(code);
  return <main class="race event">{view ? <Contents {...view} /> : <Loading />}</main>;
}

function Contents(view: EventView) {
  const { event, connection } = view;
  useTitle(event.name);
  useFocusOnArrival();

  // From their round, or with `?stay`, someone who has a game to play has come to look at this page.
  const { from, reader: { is_newcomer } } = useVisit();
  const hasComeToLook = new URLSearchParams(location.search).has("stay") ||
    event.races.some((code) => from === raceUrl(code));
  const [skipped] = useState(hasComeToLook && event.race);
  useEnterRound(event.race === skipped ? null : ownRound(event));

  const justEnded = hasJustEnded(view);
  useOnChange(event.status, (before) => before === "running" && justEnded && scrollTo(0, 0));

  const isOpen = !isOver(event);
  const hasPoints = event.standings.length > 0 && (isRunning(event) || justEnded);
  const isThere = connection !== "gone";
  return (
    <>
      <Flashes />
      <OrganisersMessage event={event} />
      <div class="lobby felt">
        <div class="lobby-main">
          <EventHeader {...view} />
          {justEnded && <Champion {...view} />}
          {isOpen && !hasPoints && <EntrantsLine {...view} />}
          <div class="lobby-actions">
            <OwnPart {...view} />
            {isOpen && isOrganiser(event) && <OrganiserButtons event={event} />}
            {isOpen && !hasPoints && <EventInvitation {...view} />}
            {isOpen && !hasPoints && ownEntry(event) && is_newcomer && <LessonLink event={event} />}
            {isThere && isOpen && <Tools {...view} />}
          </div>
          {!justEnded && <Champion {...view} />}
          {isThere && (
            <div class="stack tables">
              {!hasPoints && <Description parts={event.description_parts} />}
              <EveningPanel {...view} />
              <TeamsPanel {...view} />
              {isOpen && hasPoints && <EventInvitation {...view} />}
              {hasPoints && <Description parts={event.description_parts} />}
              <SeasonPanel {...view} />
            </div>
          )}
        </div>
        <div class="lobby-side">
          {isThere && <ChatPanel {...view} />}
          <PastEvenings event={event} />
          {isThere && !isOpen && <ReportInEvent event={event} />}
        </div>
      </div>
      <NoticeArea>
        {connection === "reconnecting" && <OfflineNotice />}
      </NoticeArea>
    </>
  );
}
