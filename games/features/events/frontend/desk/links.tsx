import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { Invitation } from "@/games/frontend/common/links.tsx";
import { site } from "@/games/frontend/common/site.ts";
import { eventUrl, withoutScheme } from "@/games/frontend/common/urls.ts";
import { MembersOnlyNote } from "../members-only-note.tsx";
import { isOrganiser, isOver, type LiveEvent } from "../state.ts";
import { shortCode } from "../words.ts";

/** The event's other pages, and the ways in. */
export function Links({ event }: { event: LiveEvent }) {
  const path = eventUrl(event.code);
  const isOpen = !isOver(event);
  return (
    <section class="desk-tab" aria-label={gettext("Links")}>
      <div class="pages">
        <a class="button" href={`${path}?stay`} data-in-place>{gettext("Table and chat")}</a>
        <a class="button" href={`${path}tv/`} target="_blank">{gettext("Big screen")}</a>
        <a class="button" href={`/api/v1/events/${event.code}/results.csv`} download>
          {gettext("Spreadsheet")}
        </a>
        {isOpen && isOrganiser(event) && (
          <a class="button" href={`${path}change/?desk`}>{gettext("Settings")}</a>
        )}
      </div>
      {isOpen && (
        <Invitation title={gettext("The link")} label={gettext("Link to the event")} path={path}>
          <p>
            {gettextJsx("Or they type <code>%(code)s</code> at %(address)s.", {
              code: shortCode(event),
              address: withoutScheme(site.url),
            })}
          </p>
          <MembersOnlyNote />
        </Invitation>
      )}
    </section>
  );
}
