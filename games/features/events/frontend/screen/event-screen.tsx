/** An event's big screen. A round that is a single race has its own, which leads back here. */

import { useEffect } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useInterval, useTitle } from "@/games/frontend/common/hooks.ts";
import { OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { useRedirect } from "@/games/frontend/common/router.tsx";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { Fitted } from "@/games/frontend/tv/fitted.tsx";
import { Header, Screen, screenUrl } from "@/games/frontend/tv/frame.tsx";
import { useEventAt } from "../follower.tsx";
import {
  type EventView,
  finishedEvening,
  hasJustEnded,
  isInRound,
  isOver,
  isRunning,
  type LiveEvent,
} from "../state.ts";
import { EventStatus } from "../status.tsx";
import { useWholeList } from "../whole-list.tsx";
import { BeforeTheFinal, BetweenRounds } from "./between.tsx";
import { Ending } from "./ending.tsx";
import { Gathering } from "./gathering.tsx";
import { awaitedInField, FieldClock, Heats, ServerIsLate } from "./heats.tsx";
import { Message } from "./message.tsx";
import { roundName } from "./words.ts";

const RETRY_MS = 15_000;

export function EventScreen({ code }: { code: string }) {
  const view = useEventAt(code);
  const single = view && isInRound(view.event) && view.event.races.length === 1 && view.event.race;
  useRedirect(single ? screenUrl(raceUrl(single)) : null);
  return view && <EventOnScreen {...view} />;
}

export function EventOnScreen(view: EventView) {
  const { event, connection } = view;
  const field = isInRound(event) ? event.field : null;
  useTitle(event.name);

  return (
    <Screen>
      <Header
        title={event.name}
        subtitle={field && roundName(event, event.round)}
        waitingFor={
          <Fitted>
            <Awaited {...view} />
          </Fitted>
        }
        clock={field && event.race_status === "running" && <FieldClock {...view} field={field} />}
        notices={connection === "reconnecting"
          ? <OfflineNotice />
          : field && <ServerIsLate {...view} field={field} />}
      />
      <Message {...view} />
      {field ? <Heats {...view} field={field} /> : <Scene {...view} />}
    </Screen>
  );
}

function Awaited(view: EventView) {
  const { event } = view;
  if (isInRound(event) && event.field && !isOver(event)) return awaitedInField(event.field);
  const hasChampion = event.status === "finished" && finishedEvening(event);
  return hasChampion ? gettext("Thank you for playing") : <EventStatus {...view} />;
}

/** The socket sends only a few rows of a long table, and here every place is to have its turn. */
function useWholeTable(event: LiveEvent): LiveEvent {
  const { rows, load } = useWholeList(event, "standings");
  const isShort = rows.length < event.counts.standings && !isInRound(event);
  useEffect(() => void (isShort && load()), [isShort]);
  useInterval(load, isShort ? RETRY_MS : null);
  return { ...event, standings: rows };
}

function Scene(live: EventView) {
  const event = useWholeTable(live.event);
  const view = { ...live, event };
  if (isOver(event) && !isInRound(event) || hasJustEnded(view)) return <Ending {...view} />;
  if (!isRunning(event) || !event.standings.length) return <Gathering {...view} />;
  return event.final_is_next || event.is_final
    ? <BeforeTheFinal {...view} />
    : <BetweenRounds {...view} />;
}
