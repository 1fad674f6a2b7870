/** What an organiser says to everyone, until the reader puts it away. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { recall, remember } from "@/games/frontend/common/storage.ts";
import type { LiveEvent } from "./state.ts";

/** The live region is there before any message is, or a screen reader would not announce that. */
export function OrganisersMessage({ event }: { event?: LiveEvent }) {
  const [dismissed, setDismissed] = useState(() => recall("dismissed message"));
  const message = event?.message;
  const key = `${event?.code} ${message?.id}`;
  function dismiss() {
    remember("dismissed message", key);
    setDismissed(key);
  }
  return (
    <div id="organisers-message" aria-live="polite">
      {message && key !== dismissed && (
        <div key={key}>
          <p tabIndex={0}>
            <b>{gettext("From the organiser:")}</b> <bdi>{message.text}</bdi>
          </p>
          <button aria-label={gettext("Dismiss the message")} onClick={dismiss}>×</button>
        </div>
      )}
    </div>
  );
}
