/** An event's big screen. A round that is a single race has its own, which leads back here. */

import { classes } from "@/games/frontend/common/classes.ts";
import { Crown } from "@/games/frontend/common/crown.tsx";
import { useTitle } from "@/games/frontend/common/hooks.ts";
import { OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { useRedirect } from "@/games/frontend/common/router.tsx";
import { raceUrl } from "@/games/frontend/common/urls.ts";
import { isTransparent, screenUrl } from "@/games/frontend/tv/parts.tsx";
import { useEventAt } from "../follower.tsx";
import { type EventView, hasJustEnded, isInRound, isOver, isRunning } from "../state.ts";
import { EventStatus } from "../status.tsx";
import { BeforeTheFinal, BetweenRounds } from "./between.tsx";
import { Ending } from "./ending.tsx";
import { Fitted } from "./fitted.tsx";
import { Gathering } from "./gathering.tsx";
import { FieldClock, Heats, ServerIsLate } from "./heats.tsx";
import { Message } from "./message.tsx";
import { roundName } from "./words.ts";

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
    <main class={classes("tv event", isTransparent() && "transparent")}>
      <header>
        <Crown />
        <h1>
          <Fitted text={event.name} largest={2} />
        </h1>
        <div role="status">
          {connection === "reconnecting"
            ? <OfflineNotice />
            : field && <ServerIsLate {...view} field={field} />}
        </div>
        <p class="onward">
          {field && !isOver(event) ? roundName(event, event.round) : <EventStatus {...view} />}
        </p>
        {field && event.race_status === "running" && <FieldClock {...view} field={field} />}
      </header>
      <Message {...view} />
      {field ? <Heats {...view} field={field} /> : <Scene {...view} />}
    </main>
  );
}

function Scene(view: EventView) {
  const { event } = view;
  if (isOver(event) && !isInRound(event) || hasJustEnded(view)) return <Ending {...view} />;
  if (!isRunning(event) || !event.standings.length) return <Gathering {...view} />;
  return event.final_is_next || event.is_final
    ? <BeforeTheFinal {...view} />
    : <BetweenRounds {...view} />;
}
