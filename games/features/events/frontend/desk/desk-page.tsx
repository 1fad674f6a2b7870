/** The organisers' page, made for a phone in one hand. */

import { useLayoutEffect, useState } from "preact/hooks";
import { formatNumber, gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { useTitle } from "@/games/frontend/common/hooks.ts";
import { Loading, NoticeArea, OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { navigate, useFocusOnArrival } from "@/games/frontend/common/router.tsx";
import { play } from "@/games/frontend/common/sound.ts";
import { eventUrl, raceUrl } from "@/games/frontend/common/urls.ts";
import { useFeed } from "@/games/frontend/live/feed.ts";
import { useEventAt } from "../follower.tsx";
import { type EventView, isOrganiser, isOver, type LiveEvent, ownRound } from "../state.ts";
import { shortCode } from "../words.ts";
import { Links } from "./links.tsx";
import { People } from "./people.tsx";
import { RoundBar } from "./round-bar.tsx";
import { Say } from "./say.tsx";
import { Summary } from "./summary.tsx";
import { Waiting } from "./waiting.tsx";

type Tab = "people" | "waiting" | "say" | "more";

export function DeskPage({ code }: { code: string }) {
  const view = useEventAt(code);
  // The socket that follows the event through its rounds has only short lists.
  const whole = useFeed<LiveEvent>(`events/${code}/?chat=changes&lists=changes`);
  if (!view || !whole.fields) {
    return (
      <main class="page race desk">
        <Loading />
      </main>
    );
  }
  return <Desk event={whole.fields} clock={view.clock} connection={whole.connection} />;
}

function Desk(view: EventView) {
  const { event, connection } = view;
  useTitle(gettext("Desk: %(name)s", { name: event.name }));
  useFocusOnArrival();
  useEnterNewRound(ownRound(event));
  const isOpen = isOrganiser(event) && !isOver(event);
  return (
    <main class="page race desk">
      <div class="desk-top felt">
        <header>
          <h1>
            <a class="icon" href={`${eventUrl(event.code)}?stay`} data-in-place>
              <bdi>{event.name}</bdi>
            </a>
          </h1>
          {!isOver(event) && <code id="short-code" translate={false}>{shortCode(event)}</code>}
          <Summary {...view} />
        </header>
        {isOrganiser(event) && <RoundBar event={event} />}
      </div>
      <div class="desk-lists">
        {!isOrganiser(event) && (
          <p class="message" role="alert">{gettext("You are no longer one of its organisers.")}</p>
        )}
        {isOrganiser(event) && !isOpen && <Say event={event} isShown />}
        {isOpen ? <Tabs event={event} /> : <Links event={event} />}
      </div>
      <NoticeArea>{connection === "reconnecting" && <OfflineNotice />}</NoticeArea>
    </main>
  );
}

/** Not the round that was on when the reader came here. Back then leads to the desk again. */
function useEnterNewRound(race: string | null) {
  const [atArrival] = useState(race);
  useLayoutEffect(() => {
    if (!race || race === atArrival) return;
    play("round");
    navigate(raceUrl(race));
  }, [race]);
}

function Tabs({ event }: { event: LiveEvent }) {
  const { waiting } = event.counts;
  const [tab, setTab] = useState<Tab>(waiting ? "waiting" : "people");
  const button = (name: Tab, label: string, badge?: string | false) => (
    <button
      aria-current={name === tab}
      onClick={() => setTab(name)}
    >
      {label} {badge && <b class="badge">{badge}</b>}
    </button>
  );
  return (
    <>
      <nav class="desk-tabs" aria-label={gettext("Desk")}>
        {button("people", pgettext("desk", "People"))}
        {button("waiting", pgettext("desk", "Waiting"), waiting > 0 && formatNumber(waiting))}
        {button(
          "say",
          gettext("Say"),
          event.message !== null && pgettext("a message is shown", "on"),
        )}
        {button("more", gettext("More"))}
      </nav>
      {/* These stay mounted, so that a search or a draft outlasts a look at another tab. */}
      <People event={event} isShown={tab === "people"} />
      <Say event={event} isShown={tab === "say"} />
      {tab === "waiting" && <Waiting event={event} />}
      {tab === "more" && <Links event={event} />}
    </>
  );
}
