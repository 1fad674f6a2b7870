import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { Invitation } from "@/games/frontend/common/links.tsx";
import { site } from "@/games/frontend/common/site.ts";
import { eventUrl, spreadsheetUrl, withoutScheme } from "@/games/frontend/common/urls.ts";
import { useEventAction } from "../actions.ts";
import { MembersOnlyNote } from "../members-only-note.tsx";
import { isOrganiser, isOver, isOwner, type LiveEvent } from "../state.ts";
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
        <a class="button" href={spreadsheetUrl(event.code)} download>
          {gettext("Spreadsheet")}
        </a>
        {isOpen && isOrganiser(event) && (
          <a class="button" href={`${path}change/?desk`}>{gettext("Settings")}</a>
        )}
      </div>
      {isOpen && (
        <Invitation label={gettext("Link to the event")} path={path}>
          <p>
            {gettextJsx("Or they type <code>%(code)s</code> at %(address)s.", {
              code: shortCode(event),
              address: withoutScheme(site.url),
            })}
          </p>
          <MembersOnlyNote />
          {!site.may_be_guest && isOrganiser(event) && (
            <a class="button" href={`${path}join-link/`}>
              {gettext("Put a join link on the big screen")}
            </a>
          )}
        </Invitation>
      )}
      {isOrganiser(event) && !isOwner(event) && <StepDown code={event.code} />}
    </section>
  );
}

function StepDown({ code }: { code: string }) {
  const act = useEventAction(code);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button class="quiet" onClick={() => setAsking(true)}>{gettext("Stop organising")}</button>
      {isAsking && (
        <Question
          id="question"
          title={gettext("Stop organising this event?")}
          no={gettext("Stay")}
          answers={
            <button class="danger" onClick={() => act("step-down")}>{gettext("Step down")}</button>
          }
          onClose={() => setAsking(false)}
        >
          <p>{gettext("You can still play. Only its owner can make you an organiser again.")}</p>
        </Question>
      )}
    </>
  );
}
