/** A race under way: a dashboard and the chat, around the countdown, the table or the gallery. */

import { type ComponentChildren, createContext, createPortal } from "preact";
import { useContext, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import type { ChatState } from "../chat/chat.tsx";
import { ChatToggle, RaceChat } from "../chat/race-chat.tsx";
import { classes } from "../common/classes.ts";
import { Crown } from "../common/crown.tsx";
import { isSprint } from "../common/format.ts";
import { useClass } from "../common/hooks.ts";
import { isHeat } from "../common/players.ts";
import { variantName } from "../common/site.ts";
import { SoundSwitch } from "../common/sound-switch.tsx";
import { useWakeLock } from "../common/wake-lock.ts";
import { useMaintenance } from "../live/maintenance.ts";
import { Countdown, countdownCaption, RaceClock } from "./clocks.tsx";
import { DealSearch } from "./notes.tsx";
import type { Options } from "./play/options.ts";
import { isDealing, isSolo } from "./scene.ts";
import { roundName, shortGameLabel } from "./terms.ts";
import type { RaceView } from "./view.ts";

const DashboardContext = createContext<HTMLElement | null>(null);

/** Shows its children in the dashboard, for a stage that has buttons there. */
export function InDashboard({ children }: { children: ComponentChildren }) {
  const dashboard = useContext(DashboardContext);
  return dashboard && createPortal(children, dashboard);
}

interface ArenaProps extends RaceView {
  chat: ChatState;
  options: Options;
  reportButton: ComponentChildren;
  /** The lanes, and whatever lies over them. */
  standings: ComponentChildren;
  /** The stage. */
  children: ComponentChildren;
}

export function Arena({ chat, options, reportButton, standings, children, ...view }: ArenaProps) {
  const { race } = view;
  const [dashboard, setDashboard] = useState<HTMLElement | null>(null);
  const [isChatOpen, setChatOpen] = useState(false);
  useWakeLock(true);
  useClass(document.body, "hide-clock", options["hide-clock"]);
  useClass(document.body, "stock-left", options["stock-left"]);

  const clockLabel = race.time_limit === null ? gettext("no time limit") : gettext("time left");
  return (
    <div
      class={classes(
        "arena",
        isSolo(race) && "solo",
        race.round !== null && "in-a-round",
        isHeat(race) && "in-a-field",
        isChatOpen && "talking",
      )}
    >
      <h1 class="unseen">{labels(variantName(race.variant), roundName(race))}</h1>
      <div class="dashboard" ref={setDashboard}>
        <a class="home" href="/">
          <Crown alt={gettext("Front page")} width="24" height="24" />
        </a>
        <p class="time">
          <small>{labels(variantName(race.variant), shortGameLabel(race), clockLabel)}</small>
          <RaceClock {...view} />
          <MaintenanceNote />
        </p>
        {!isSolo(race) && (
          <ChatToggle
            unread={chat.unread.length}
            isOpen={isChatOpen}
            onClick={() => setChatOpen(!isChatOpen)}
          />
        )}
        {standings}
      </div>
      <DashboardContext value={dashboard}>{children}</DashboardContext>
      {!isSolo(race) && (
        <div class="talk">
          <RaceChat {...view} chat={chat} reportButton={reportButton} />
        </div>
      )}
    </div>
  );
}

/** For a player, in place of the page's notice, which would push their cards aside as it came. */
function MaintenanceNote() {
  const notice = useMaintenance();
  return notice && (
    <span class="maintenance" aria-hidden="true">
      <b>{gettext("Maintenance")}</b>
      <span key={notice.message}>
        {gettext("You can play on.")} <bdi>{notice.message}</bdi>
      </span>
    </span>
  );
}

function describeStart({ round, is_final }: Api.Race, isSeated: boolean) {
  if (is_final) {
    return isSeated ? gettext("The final. Get ready") : gettext("The final is about to start");
  }
  if (!isSeated) return gettext("The race is about to start");
  return round ? gettext("Round %(number)s. Get ready", { number: round }) : gettext("Get ready");
}

export function CountdownStage({ children, ...view }: RaceView & { children: ComponentChildren }) {
  const { race, me } = view;
  return (
    <div class="stage felt countdown">
      {isDealing(race) ? <DealSearch race={race} /> : (
        <>
          <p>
            {countdownCaption(race, describeStart(race, Boolean(me.seat)))}
          </p>
          <Countdown {...view} />
          {isSprint(race) && (
            <p>
              {ngettext(
                "First to %(count)s card home",
                "First to %(count)s cards home",
                race.target,
              )}
            </p>
          )}
          {children}
        </>
      )}
      <SoundSwitch />
    </div>
  );
}
