/** A race under way: a dashboard and the chat, around the countdown, the table or the gallery. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels, SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import type { ChatState } from "../chat/chat.tsx";
import { ChatToggle, RaceChat } from "../chat/race-chat.tsx";
import { classes } from "../common/classes.ts";
import { Crown } from "../common/crown.tsx";
import { useClass } from "../common/hooks.ts";
import { isHeat } from "../common/players.ts";
import { variantName } from "../common/site.ts";
import { useWakeLock } from "../common/wake-lock.ts";
import { useMaintenance } from "../live/maintenance.ts";
import { RaceClock } from "./clocks.tsx";
import type { Options } from "./play/options.ts";
import { isPractice, isSolo, sceneOf } from "./scene.ts";
import { roundName } from "./terms.ts";
import type { RaceView } from "./view.ts";

const ChatButtonContext = createContext<ComponentChildren>(null);

/** Opens the chat on a small screen. A player has it among their controls. */
export const ChatButton = () => <>{useContext(ChatButtonContext)}</>;

interface ArenaProps extends RaceView {
  chat: ChatState;
  options: Options;
  reportButton: ComponentChildren;
  /** The lanes, and whatever goes below them. */
  standings: ComponentChildren;
  /** The stage. */
  children: ComponentChildren;
}

export function Arena({ chat, options, reportButton, standings, children, ...view }: ArenaProps) {
  const { race } = view;
  const [isChatOpen, setChatOpen] = useState(false);
  useWakeLock(true);
  useClass(document.body, "hide-clock", options["hide-clock"]);
  useClass(document.body, "stock-left", options["stock-left"]);

  const clockLabel = race.time_limit === null ? gettext("no time limit") : gettext("time left");
  const chatButton = !isSolo(race) && (
    <ChatToggle
      unread={chat.unread.length}
      isOpen={isChatOpen}
      onClick={() => setChatOpen(!isChatOpen)}
    />
  );
  return (
    <div
      class={classes(
        "arena",
        isHeat(race) && "in-a-field",
        isChatOpen && "talking",
      )}
    >
      <h1 class="unseen">{labels(variantName(race.variant), roundName(race))}</h1>
      <div class="dashboard">
        <a class="home" href="/">
          <Crown alt={gettext("Front page")} width="24" height="24" />
        </a>
        <p class="time">
          <RaceClock {...view} />
          <small>{clockLabel}</small>
        </p>
        <p class="goal">
          <b>{describeGoal(race)}</b>{" "}
          <small>
            {labels(variantName(race.variant), isPractice(race) && gettext("Practice"))}
          </small>
        </p>
        <MaintenanceNote />
        {sceneOf(view) !== "playing" && chatButton}
        {standings}
      </div>
      <ChatButtonContext value={chatButton}>{children}</ChatButtonContext>
      {!isSolo(race) && (
        <div class="talk">
          <RaceChat {...view} chat={chat} reportButton={reportButton} />
        </div>
      )}
    </div>
  );
}

const describeGoal = (race: Api.Race) =>
  isSolo(race) || race.together
    ? ngettext("Bring %(count)s card home", "Bring %(count)s cards home", race.target)
    : ngettext("First to %(count)s card home", "First to %(count)s cards home", race.target);

/** For a player, in place of the page's notice, which would push their cards aside as it came. */
function MaintenanceNote() {
  const notice = useMaintenance();
  return notice && (
    <p class="maintenance" aria-hidden="true">
      <b>{gettext("Maintenance")}</b>{" "}
      <span>
        {gettext("You can play on.")}
        {SENTENCE_GAP}
        <bdi>{notice.message}</bdi>
      </span>
    </p>
  );
}
