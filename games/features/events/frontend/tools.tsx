/** The row of small buttons on the page of an event that is not over. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { SheetButton } from "@/games/frontend/common/dialog.tsx";
import { useHasLasted } from "@/games/frontend/common/hooks.ts";
import { useReader } from "@/games/frontend/common/router.tsx";
import { site } from "@/games/frontend/common/site.ts";
import { SoundSwitch } from "@/games/frontend/common/sound-switch.tsx";
import { accountUrl, eventUrl } from "@/games/frontend/common/urls.ts";
import { ChatTool } from "@/games/frontend/races/lobby/parts.tsx";
import { useEventAction } from "./actions.ts";
import { EntrantsList } from "./entrants.tsx";
import { CancelButton } from "./organiser.tsx";
import { ReportInEvent } from "./panels.tsx";
import { type EventView, hasJoined, isOrganiser, isOwner, ownEntry } from "./state.ts";

/** Withdraw may come where Join was, and must not take the second half of a double tap. */
const DOUBLE_TAP_MS = 700;

export function Tools(view: EventView) {
  const { event } = view;
  const act = useEventAction(event.code);
  const { is_member } = useReader();
  const mayWithdraw = useHasLasted(hasJoined(event), DOUBLE_TAP_MS);
  return (
    <div class="lobby-tools">
      <SheetButton id="players" class="to-players" label={gettext("Players")}>
        <EntrantsList {...view} />
        <ReportInEvent event={event} />
      </SheetButton>
      {isOrganiser(event) && (
        <a class="button icon to-settings" href={`${eventUrl(event.code)}change/`}>
          {gettext("Settings")}
        </a>
      )}
      <ChatTool />
      <SheetButton id="more" class="to-more" label={gettext("More")}>
        <SoundSwitch />
        {ownEntry(event) && !is_member && <GuestNote />}
        {isOwner(event) && <CancelButton event={event} />}
      </SheetButton>
      {hasJoined(event) && (
        <button
          class="icon leave"
          aria-disabled={!mayWithdraw}
          onClick={() => mayWithdraw && act("leave")}
        >
          {gettext("Withdraw")}
        </button>
      )}
    </div>
  );
}

function GuestNote() {
  const links = {
    signup: <a href={accountUrl("signup")} />,
    link: <a href={accountUrl("guest/link")} />,
  };
  return (
    <p class="help">
      {gettext("Only this browser knows you.")}
      {SENTENCE_GAP}
      {site.may_sign_up
        ? gettextJsx(
          "<signup>Sign up</signup> to keep your points on any device, or <link>go on in another browser</link>.",
          links,
        )
        : gettextJsx("You can <link>go on in another browser</link>.", links)}
    </p>
  );
}
