/** An event's chat, its link and its Report button. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { ReportHere } from "@/games/features/moderation/frontend/live.tsx";
import {
  ChatLog,
  ChatSection,
  HeldBackNote,
  MessageForm,
  SignInToChat,
  useChat,
} from "@/games/frontend/chat/chat.tsx";
import { InviteBar } from "@/games/frontend/common/links.tsx";
import { includesPlayer } from "@/games/frontend/common/players.ts";
import { useReader } from "@/games/frontend/common/router.tsx";
import { eventUrl } from "@/games/frontend/common/urls.ts";
import { useEventAction } from "./actions.ts";
import { MembersOnlyNote } from "./members-only-note.tsx";
import { KeepOutSpeaker } from "./organiser.tsx";
import { type EventView, isInRound, isOrganiser } from "./state.ts";
import { shortCode } from "./words.ts";

export const ReportInEvent = (
  { event, isInChat }: Pick<EventView, "event"> & { isInChat?: boolean },
) => (
  <ReportHere
    route={`events/${event.code}`}
    people={[...event.entrants, ...event.season, ...event.waiting]}
    messages={event.chat}
    event={isOrganiser(event) ? undefined : event}
    you={event.you}
    isInChat={isInChat}
  />
);

export function ChatPanel({ event }: EventView) {
  const { code, owner, you, reads_chat } = event;
  const act = useEventAction(code);
  const chat = useChat(event.chat, you);
  const isSignedIn = useReader().player !== null || you !== null;
  const button = (message: Api.Remark) => <KeepOutSpeaker code={code} person={message} />;
  return (
    <div class="panel chat-panel">
      <ChatSection>
        <ReportInEvent event={event} isInChat />
        {!reads_chat && <p class="help">{gettext("The chat is for those who are in the event.")}
        </p>}
        {reads_chat && (
          <>
            <ChatLog
              chat={chat}
              isHoldingBack={isInRound(event)}
              moderation={isOrganiser(event) ? { owner, button } : undefined}
            />
            {isSignedIn && !includesPlayer(event.kept_out, you) && (
              <MessageForm
                chat={chat}
                send={(text) => act("chat", { text })}
              />
            )}
            {isSignedIn ? isInRound(event) && <HeldBackNote /> : <SignInToChat />}
          </>
        )}
      </ChatSection>
    </div>
  );
}

export function EventInvitation({ event }: EventView) {
  const { code, counts } = event;
  const path = eventUrl(code);
  return (
    <InviteBar
      label={gettext("Link to the event")}
      path={path}
      isPrimary={isOrganiser(event) && !counts.entrants && !counts.waiting}
    >
      <p>
        {gettextJsx("Or type %(code)s on the front page.", {
          code: <b id="short-code" translate={false}>{shortCode(event)}</b>,
        })}
      </p>
      <MembersOnlyNote />
      <div class="buttons">
        <a class="button" href={`${path}tv/`} target="_blank">{gettext("Big screen")}</a>
        <a class="button" href={`${path}qr.svg`} download={`emperor-${code}.svg`}>
          {gettext("Save the QR code")}
        </a>
      </div>
    </InviteBar>
  );
}
