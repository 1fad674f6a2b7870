/** The organiser's powers on an event's page. Each that cannot be taken back asks first. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { nameOf } from "@/games/frontend/common/players.ts";
import { deskUrl } from "@/games/frontend/common/urls.ts";
import { RemoveButton } from "@/games/frontend/races/lobby/seats.tsx";
import { useEventAction } from "./actions.ts";
import { nextRound, StartButton } from "./desk/round-buttons.tsx";
import { UndoFlood } from "./flood.tsx";
import { isInRound, type LiveEvent } from "./state.ts";

const KEEPING_OUT = gettext(
  "Keeping them out also closes the chat to them, hides what they have said, and makes newcomers wait for your yes. Their points stay, and a game that they are in is played out.",
);

export function OrganiserButtons({ event }: { event: LiveEvent }) {
  const { waiting, entrants, standings } = event.counts;
  const hasWholeLists = event.entrants.length === entrants && event.standings.length === standings;
  return (
    <section class="lobby-buttons organising" aria-label={gettext("Organiser")}>
      <a class={waiting ? "button primary" : "button"} href={deskUrl(event.code)} data-in-place>
        {waiting
          ? ngettext("Desk: %(count)s waiting", "Desk: %(count)s waiting", waiting)
          : gettext("Desk")}
      </a>
      {!isInRound(event) && hasWholeLists && (
        <StartButton
          key={nextRound(event)}
          event={event}
          isPrimary={entrants > 0 && !waiting && !event.next_round_at}
        />
      )}
    </section>
  );
}

export function CancelButton({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button id="cancel" class="danger" onClick={() => setAsking(true)}>
        {gettext("Cancel the event")}
      </button>
      {isAsking && (
        <Question
          id="question"
          title={gettext("Cancel the event?")}
          no={gettext("Keep it")}
          answers={
            <button class="danger" onClick={() => act("cancel")}>{gettext("Cancel it")}</button>
          }
          onClose={() => setAsking(false)}
        >
          <p>
            {sentences(
              gettext("No more rounds start, ever."),
              isInRound(event) && gettext("This round is played out."),
              gettext("The tables stay on this page."),
            )}
          </p>
        </Question>
      )}
    </>
  );
}

interface PersonProps {
  code: string;
  person: Api.Person;
}

export function RemoveEntrant({ code, person }: PersonProps) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <RemoveButton person={person} onClick={() => setAsking(true)} />
      {isAsking && <RemovalQuestion code={code} person={person} onClose={() => setAsking(false)} />}
    </>
  );
}

export function RemovalQuestion(
  { code, person, isWaiting = false, onClose }: PersonProps & {
    isWaiting?: boolean;
    onClose(): void;
  },
) {
  const act = useEventAction(code);
  const remove = (keep_out: boolean) =>
    act("remove", { player: person.player, keep_out, if_waiting: isWaiting });
  const name = nameOf(person);
  return (
    <Question
      id="question"
      title={isWaiting
        ? gettext("Turn %(name)s away?", { name })
        : gettext("Remove %(name)s?", { name })}
      no={gettext("Back")}
      answers={
        <>
          <button class="danger" onClick={() => remove(false)}>
            {isWaiting ? gettext("Turn away") : gettext("Remove")}
          </button>
          <button class="danger" onClick={() => remove(true)}>
            {isWaiting ? gettext("Keep out") : gettext("Remove and keep out")}
          </button>
        </>
      }
      onClose={onClose}
    >
      <p>
        {isWaiting
          ? gettext("With the link they can ask again, unless you keep them out.")
          : sentences(gettext("With the link they can join again."), KEEPING_OUT)}
      </p>
      <UndoFlood code={code} player={person.player} />
    </Question>
  );
}

/** The button on someone's chat message. */
export function KeepOutSpeaker({ code, person }: PersonProps) {
  const act = useEventAction(code);
  const [isAsking, setAsking] = useState(false);
  const name = nameOf(person);
  const keepOut = () => act("remove", { player: person.player, keep_out: true });
  return (
    <>
      <button
        class="quiet"
        aria-label={gettext("Keep out %(name)s", { name })}
        onClick={() => setAsking(true)}
      >
        {gettext("Keep out")}
      </button>
      {isAsking && (
        <Question
          id="question"
          title={gettext("Keep %(name)s out?", { name })}
          no={gettext("Back")}
          answers={<button class="danger" onClick={keepOut}>{gettext("Keep out")}</button>}
          onClose={() => setAsking(false)}
        >
          <p>{sentences(gettext("They cannot join or talk."), KEEPING_OUT)}</p>
        </Question>
      )}
    </>
  );
}
