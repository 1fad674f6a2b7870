/** The top of an event's page: its name, what it is, and when it starts. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { SheetButton } from "@/games/frontend/common/dialog.tsx";
import { summaryOf } from "@/games/frontend/races/terms.ts";
import { ChangedEvenings } from "./changed-evenings.tsx";
import { Rules } from "./rules.tsx";
import { type EventView, isOver, roundSettings } from "./state.ts";
import { StatusForReader } from "./status.tsx";
import { describeDate } from "./words.ts";

export function EventHeader(view: EventView) {
  const { event } = view;
  const rounds = ngettext("%(count)s round", "%(count)s rounds", event.rounds);
  return (
    <header class="billing">
      <h1>
        <bdi>{event.name}</bdi>
      </h1>
      {!isOver(event) && (
        <SheetButton
          id="rules"
          class="format"
          label={labels(rounds, ...summaryOf(roundSettings(event)))}
          title={gettext("How it goes")}
        >
          <Rules {...view} />
        </SheetButton>
      )}
      <p class="state">
        <StatusForReader {...view} />
      </p>
      <p class="date">{describeDate(event)}</p>
      <ChangedEvenings event={event} />
    </header>
  );
}
