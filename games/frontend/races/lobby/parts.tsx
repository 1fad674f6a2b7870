/** The parts of a starting line. A race's lobby, a quick race's and an event's page all have them. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";

/** The most people for each size of emblem. */
const SIZES = [[3, "few"], [4, "four"], [6, "six"], [8, "some"], [18, "many"]] as const;

interface LineUpProps {
  /** How many emblems its children draw. */
  count: number;
  /** It is written on the line. */
  caption: ComponentChildren;
  children: ComponentChildren;
}

/** People at a chequered line. Its children are lists of `Seat`s. */
export function LineUp({ count, caption, children }: LineUpProps) {
  const size = SIZES.find(([most]) => count <= most)?.[1] ?? "crowd";
  return (
    <section class="line-up" aria-label={gettext("Players")} data-size={size}>
      <div class="runners">{children}</div>
      <p class="start-line">
        <span>{caption}</span>
      </p>
    </section>
  );
}

/** For a phone, where the chat lies below the first screen. */
export function ChatTool() {
  function goToChat() {
    document.querySelector("#chat")?.scrollIntoView({ block: "center" });
    document.querySelector<HTMLElement>("#chat input")?.focus({ preventScroll: true });
  }
  return <button class="icon to-chat" onClick={goToChat}>{gettext("Chat")}</button>;
}
