/** The organiser's powers. Each that cannot be taken back asks first. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Question } from "@/games/frontend/common/dialog.tsx";
import { useOnChange } from "@/games/frontend/common/hooks.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { eventUrl } from "@/games/frontend/common/urls.ts";
import { LetInButton, RemoveButton, Seat } from "@/games/frontend/races/lobby/seats.tsx";
import { useEventAction } from "./actions.ts";
import { isInRound, type LiveEvent } from "./state.ts";

const KEEPING_OUT = gettext(
  "Keeping them out also closes the chat to them, hides what they have said, and makes newcomers wait for your yes. Their points stay, and a game that they are in is played out.",
);

export function OrganiserButtons({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  const [asking, setAsking] = useState<"start" | "cancel" | null>(null);
  const close = () => setAsking(null);
  // Once that round has begun, a yes would start the one after it.
  useOnChange(event.race, () => asking === "start" && close());
  const { entrants, status } = event;
  const isEveryoneBack = status === "running" && entrants.length > 0 &&
    entrants.every(({ there }) => there);

  return (
    <section class="panel buttons organising" aria-label={gettext("Organiser")}>
      {!isInRound(event) && (
        <button
          id="start"
          onClick={() => isEveryoneBack ? act("start") : setAsking("start")}
        >
          {status === "running"
            ? gettext("Start round %(number)s now", { number: event.round + 1 })
            : gettext("Start now")}
        </button>
      )}
      <a class="button" href={`${eventUrl(event.code)}change/`}>{gettext("Change")}</a>
      <button id="cancel" class="quiet" onClick={() => setAsking("cancel")}>
        {gettext("Cancel the event")}
      </button>
      {asking === "start" && (
        <Question
          id="question"
          title={gettext("Start now?")}
          no={gettext("Wait")}
          answers={<button class="primary" onClick={() => act("start")}>{gettext("Start")}</button>}
          onClose={close}
        >
          <p>{describeStart(event)}</p>
        </Question>
      )}
      {asking === "cancel" && (
        <Question
          id="question"
          title={gettext("Cancel the event?")}
          no={gettext("Keep it")}
          answers={
            <button class="danger" onClick={() => act("cancel")}>{gettext("Cancel it")}</button>
          }
          onClose={close}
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
    </section>
  );
}

function describeStart({ entrants, status, repeat, starts_at }: LiveEvent) {
  const here = entrants.filter(({ there }) => there).length;
  return sentences(
    here
      ? ngettext(
        "Here now: %(here)s of %(count)s player. Others can play from the next round on.",
        "Here now: %(here)s of %(count)s players. Others can play from the next round on.",
        entrants.length,
        { here },
      )
      : gettext("Nobody is here yet, so it would start with whoever comes first."),
    status === "scheduled" && repeat === "weekly" && starts_at !== null &&
      gettext("This takes the place of the next weekly evening."),
  );
}

export function WaitingList({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  return (
    <section class="panel stack" aria-labelledby="waiting-title">
      <h2 id="waiting-title">
        {gettext("Waiting for your yes")}{" "}
        <small>{gettext("Someone who is kept out could come back under a new name")}</small>
      </h2>
      <ul id="waiting" class="seats">
        {event.waiting.map((person) => (
          <Seat key={person.player} person={person}>
            <LetInButton
              person={person}
              isPrimary
              onClick={() => act("let-in", { player: person.player })}
            />
            <RemoveEntrant code={event.code} person={person} />
          </Seat>
        ))}
      </ul>
    </section>
  );
}

interface PersonProps {
  code: string;
  person: Api.Person;
}

export function RemoveEntrant({ code, person }: PersonProps) {
  const act = useEventAction(code);
  const [isAsking, setAsking] = useState(false);
  const remove = (keep_out: boolean) => act("remove", { player: person.player, keep_out });
  return (
    <>
      <RemoveButton person={person} onClick={() => setAsking(true)} />
      {isAsking && (
        <Question
          id="question"
          title={gettextJsx("Remove %(name)s?", { name: <bdi>{nameOf(person)}</bdi> })}
          no={gettext("Back")}
          answers={
            <>
              <button class="danger" onClick={() => remove(false)}>{gettext("Remove")}</button>
              <button class="danger" onClick={() => remove(true)}>
                {gettext("Remove and keep out")}
              </button>
            </>
          }
          onClose={() => setAsking(false)}
        >
          <p>{sentences(gettext("With the link they can join again."), KEEPING_OUT)}</p>
        </Question>
      )}
    </>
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
          title={gettextJsx("Keep %(name)s out?", { name: <bdi>{name}</bdi> })}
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
