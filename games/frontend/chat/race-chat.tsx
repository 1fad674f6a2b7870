/** A race's chat, and the buttons that tell of unread messages while it is out of view. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { Emblem } from "../common/emblem.tsx";
import { includesPlayer, nameOf } from "../common/players.ts";
import { raceUrl } from "../common/urls.ts";
import { sceneOf } from "../races/scene.ts";
import type { RaceView } from "../races/view.ts";
import {
  ChatLog,
  ChatSection,
  type ChatState,
  HeldBackNote,
  MessageForm,
  SignInToChat,
  useChat,
} from "./chat.tsx";

/** It has the messages of the earlier races too. */
export function useRaceChat({ messages, earlierMessages, me }: RaceView) {
  const all = useMemo(() => [...earlierMessages, ...messages], [earlierMessages, messages]);
  return useChat(all, me.player);
}

interface RaceChatProps extends RaceView {
  chat: ChatState;
  reportButton: ComponentChildren;
}

export function RaceChat({ chat, reportButton, ...view }: RaceChatProps) {
  const { race, me, chatClosed, live } = view;
  const scene = sceneOf(view);
  const isMuted = includesPlayer(race.muted, me.player);
  const isKeptOut = includesPlayer(race.kept_out, me.player);
  const muteButton = (message: Api.Remark) => (
    <button
      class="quiet icon mute"
      title={gettext("Mute")}
      aria-label={gettext("Mute %(name)s", { name: nameOf(message) })}
      onClick={() => live.act("mute", { player: message.player, muted: true })}
    />
  );

  return (
    <ChatSection>
      {reportButton}
      <ChatLog
        chat={chat}
        isHoldingBack={race.status === "running"}
        isClosed={chatClosed}
        moderation={me.isHost ? { owner: race.owner, button: muteButton } : undefined}
      >
        {me.isHost && <MutedPeople {...view} />}
      </ChatLog>
      {chatClosed && !isKeptOut && (
        <p class="help">{gettext("This chat is for those who take part.")}</p>
      )}
      {me.player && !isMuted && !isKeptOut && !chatClosed && (
        <MessageForm
          chat={chat}
          send={(text) => live.act("chat", { text })}
          isPlaying={scene === "playing"}
        />
      )}
      {isMuted && <p class="help">{gettext("The host has muted you.")}</p>}
      {isKeptOut && !isMuted && <p class="help">{gettext("The host is keeping you out.")}</p>}
      {me.player && (scene === "watching" || scene === "field" && race.status === "running") &&
        !isMuted && !chatClosed && <HeldBackNote />}
      {!me.player && !race.rematch && !chatClosed && <SignInToChat />}
      {race.rematch && !chatClosed && (
        <p class="help">
          {gettextJsx(
            "Answers come in <a>the next race</a>.",
            { a: <a href={raceUrl(race.code)} /> },
          )}
        </p>
      )}
    </ChatSection>
  );
}

function MutedPeople({ race, live }: RaceView) {
  return (
    <ul id="muted">
      {race.muted.map((person) => {
        const { player } = person;
        const name = nameOf(person);
        const isKeptOut = includesPlayer(race.kept_out, player);
        return (
          <li key={player}>
            <small>
              {isKeptOut
                ? gettext("%(name)s is muted and kept out.", { name })
                : gettext("%(name)s is muted.", { name })}
            </small>
            <button
              class="quiet"
              aria-label={gettext("Unmute %(name)s", { name })}
              onClick={() => live.act("mute", { player, muted: false })}
            >
              {gettext("Unmute")}
            </button>
            {!isKeptOut && (
              <button
                class="quiet"
                aria-label={gettext("Keep out %(name)s", { name })}
                onClick={() => live.act("remove", { player, keep_out: true })}
              >
                {gettext("Keep out")}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Shows the newest unread message, and scrolls to the chat. */
export function UnreadCue({ chat }: { chat: ChatState }) {
  const newest = chat.unread.at(-1);
  const scrollToChat = () => document.getElementById("chat")?.scrollIntoView({ block: "center" });
  return newest && (
    <button id="chat-cue" class="primary small" onClick={scrollToChat}>
      <Emblem of={newest} /> {gettextJsx("%(name)s: %(text)s", {
        name: <bdi>{nameOf(newest)}</bdi>,
        text: <bdi>{newest.text}</bdi>,
      })}
    </button>
  );
}

interface ChatToggleProps {
  unread: number;
  isOpen: boolean;
  onClick(): void;
}

/** Opens the chat on a small screen during a race. */
export function ChatToggle({ unread, isOpen, onClick }: ChatToggleProps) {
  return (
    <button
      id="chat-toggle"
      class="icon"
      aria-label={unread
        ? ngettext("Chat, %(count)s unread", "Chat, %(count)s unread", unread)
        : gettext("Chat")}
      aria-expanded={isOpen}
      aria-controls="chat"
      data-unread={unread}
      onClick={onClick}
    >
      {gettext("Chat")}
    </button>
  );
}
