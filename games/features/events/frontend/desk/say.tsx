import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { LONGEST_MESSAGE } from "@/games/frontend/chat/chat.tsx";
import { useEventAction } from "../actions.ts";
import type { LiveEvent } from "../state.ts";

/** A message for every screen. */
export function Say({ event: { code, message }, isShown }: { event: LiveEvent; isShown: boolean }) {
  const act = useEventAction(code);
  const [text, setText] = useState("");
  if (!isShown) return null;

  async function submit(submit: Event) {
    submit.preventDefault();
    if (await act("message", { text })) setText((now) => now === text ? "" : now);
  }
  return (
    <section class="desk-tab" aria-label={gettext("Say something to everyone")}>
      <form class="desk-tools" onSubmit={submit}>
        <input
          aria-label={gettext("Say something to everyone")}
          placeholder={gettext("To everyone")}
          maxLength={LONGEST_MESSAGE}
          autocomplete="off"
          enterkeyhint="send"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button disabled={!text.trim()}>{gettext("Show it")}</button>
      </form>
      {message
        ? (
          <>
            <p id="shown-message" class="message" dir="auto">{message.text}</p>
            <button onClick={() => act("message", { text: null })}>
              {gettext("Take it down")}
            </button>
          </>
        )
        : (
          <p class="help">
            {gettext("It shows on every phone and the big screen, until you take it down.")}
          </p>
        )}
    </section>
  );
}
