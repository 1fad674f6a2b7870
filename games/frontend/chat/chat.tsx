/** The parts of a chat, a race's or an event's: its messages, and the field for a new one. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { runsAgainstPage } from "@/emperor_site/frontend/bidi.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { identifyLink } from "../common/account.tsx";
import { colourOf, Emblem } from "../common/emblem.tsx";
import { useIntersectionObserver, useOnChange, useResizeObserver } from "../common/hooks.ts";
import { BareName } from "../common/name.tsx";
import { useReader } from "../common/router.tsx";
import { recall, remember } from "../common/storage.ts";
import { Arrivals } from "./arrivals.ts";

const NEAR_THE_END_PIXELS = 24;
export const LONGEST_MESSAGE = 300;

/** A half-typed message goes along to the next race or event, and outlasts a reload. */
const draft = {
  text: recall("draft", "sessionStorage") ?? "",
  hasFocus: false,
  /** Shows a text in the field of the current scene. */
  show: (_text: string) => {},
};
/** What is unread stays so in the next race or event, if that has the same chat. */
let unreadIds: number[] = [];

export type ChatState = ReturnType<typeof useChat>;

/** What outlasts the chat's elements, which each scene makes anew in its own place. */
export function useChat(messages: Api.Remark[], reader: string | null) {
  const arrivals = useMemo(() => new Arrivals(), []);
  const lines = useMemo(() => arrivals.inOrder(messages), [messages]);
  const [isInView, setInView] = useState(false);
  /** How many messages had arrived when the reader last had the chat in view. */
  const read = useRef(arrivals.count);
  if (isInView) read.current = arrivals.count;
  const unreadBefore = useRef(unreadIds);
  if (isInView) unreadBefore.current = [];
  const unread = lines.filter((line) =>
    unreadBefore.current.includes(line.id) ||
    arrivals.placeOf(line) >= read.current && line.player !== reader
  );
  unreadIds = unread.map(({ id }) => id);
  const followsNewest = useRef(true);
  return { lines, reader, unread, setInView, followsNewest };
}

export function ChatSection({ children }: { children: ComponentChildren }) {
  return (
    <section
      id="chat"
      class="chat"
      aria-labelledby="chat-title"
      onKeyDown={({ key, target }) => key === "Escape" && (target as HTMLElement).blur()}
    >
      <h2 id="chat-title">{gettext("Chat")}</h2>
      {children}
    </section>
  );
}

interface ChatLogProps {
  chat: ChatState;
  /** Whether the players do not yet get the messages that were held back. */
  isHoldingBack: boolean;
  isClosed?: boolean;
  /** For a host: the button on each message. The reader's and the owner's have none. */
  moderation?: { owner: string | null; button(message: Api.Remark): ComponentChildren };
  children?: ComponentChildren;
}

/** It keeps to the newest message, unless the reader has scrolled up. */
export function ChatLog({ chat, isHoldingBack, isClosed, moderation, children }: ChatLogProps) {
  const { lines, reader, followsNewest, setInView } = chat;
  const log = useRef<HTMLDivElement>(null);
  const keepUp = () => {
    if (followsNewest.current && log.current) log.current.scrollTop = log.current.scrollHeight;
  };
  function noteScroll() {
    const { scrollHeight, scrollTop, clientHeight } = log.current!;
    followsNewest.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PIXELS;
  }
  useLayoutEffect(() => {
    followsNewest.current = true;
    return () => setInView(false);
  }, []);
  useLayoutEffect(keepUp, [lines]);
  useResizeObserver(log, keepUp);
  useIntersectionObserver(log, { threshold: [0, 0.6] }, ({ intersectionRatio }) => {
    setInView(intersectionRatio > 0.5);
  });

  const items = useMemo(
    () =>
      lines.map((line) => (
        <li key={line.id} class={line.player === reader ? "you" : ""} data-colour={colourOf(line)}>
          <Emblem of={line} />
          <span class="said">
            <b>
              <BareName of={line} />
            </b>{" "}
            <bdi class={runsAgainstPage(line.text) ? "against-page" : undefined}>{line.text}</bdi>
            {" "}
            {line.aside && isHoldingBack && <small>{gettext("(hidden from players)")}</small>}
          </span>
          {moderation && ![reader, moderation.owner].includes(line.player) &&
            moderation.button(line)}
        </li>
      )),
    [lines, reader, isHoldingBack, moderation?.owner],
  );

  return (
    <div
      ref={log}
      class="log"
      role="log"
      aria-label={gettext("Messages")}
      tabIndex={0}
      onScroll={noteScroll}
    >
      {!lines.length && !isClosed && <p class="help">{gettext("Say hello.")}</p>}
      <ol id="chat-messages">{items}</ol>
      {children}
    </div>
  );
}

interface MessageFormProps {
  chat: ChatState;
  /** Says whether the message was accepted. */
  send(text: string): Promise<boolean>;
  /** When this turns true, an empty field gives the keyboard up to the table. */
  isPlaying?: boolean;
}

export function MessageForm({ chat: { followsNewest }, send, isPlaying }: MessageFormProps) {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(draft.text);
  draft.show = setText;
  function write(typed: string) {
    draft.show(draft.text = typed);
    remember("draft", typed, "sessionStorage");
  }
  async function submit(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    write("");
    followsNewest.current = true;
    if (!await send(text)) write(`${text} ${draft.text}`.trim());
  }
  useLayoutEffect(() => {
    const input = field.current!;
    if (draft.hasFocus && draft.text) input.focus();
    return () => void (draft.hasFocus = document.activeElement === input);
  }, []);
  useOnChange(isPlaying, () => isPlaying && !text && field.current?.blur());

  return (
    <form onSubmit={submit}>
      <input
        ref={field}
        aria-label={gettext("Message")}
        placeholder={gettext("Say something")}
        maxLength={LONGEST_MESSAGE}
        autocomplete="off"
        enterkeyhint="send"
        value={text}
        onInput={({ currentTarget }) => write(currentTarget.value)}
      />
      <button class="icon" aria-label={gettext("Send")} />
    </form>
  );
}

export function SignInToChat() {
  const { may_play } = useReader();
  const a = identifyLink(may_play);
  return (
    <p class="help">
      {may_play
        ? gettextJsx("<a>Give a name</a> to chat.", { a })
        : gettextJsx("<a>Sign in</a> to chat.", { a })}
    </p>
  );
}

export const HeldBackNote = () => (
  <p class="help">{gettext("Players see this only once they finish.")}</p>
);
