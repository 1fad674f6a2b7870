/** The reader's part in an event: joining it, their place, and the way into a round. */

import type { TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { gettext, language, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import {
  MembersOnly,
  NameField,
  PrivacyNote,
  useSubmitInPlace,
} from "@/games/frontend/common/account.tsx";
import { NotifyButton } from "@/games/frontend/common/call.tsx";
import { useListener } from "@/games/frontend/common/hooks.ts";
import { includesPlayer } from "@/games/frontend/common/players.ts";
import { PostForm } from "@/games/frontend/common/post-form.tsx";
import { useReader } from "@/games/frontend/common/router.tsx";
import { isAllowed, isWanted, play } from "@/games/frontend/common/sound.ts";
import { eventUrl, raceUrl } from "@/games/frontend/common/urls.ts";
import { useEventAction } from "./actions.ts";
import {
  awaitsARound,
  type EventView,
  hasJoined,
  isInRound,
  isNear,
  isOrganiser,
  isOver,
  isRunning,
  isTimeForTheFinal,
  isWaiting,
  type LiveEvent,
  ownEntry,
  ownRow,
} from "./state.ts";
import { OwnTeam, TeamField } from "./team-choice.tsx";
import { describeOwnCut, ownPlace } from "./words.ts";

const MOST_ENTRANTS = 1000;

export function OwnPart(view: EventView) {
  const { event } = view;
  const [entry, row] = [ownEntry(event), ownRow(event)];
  const isOpen = !isOver(event);
  const mayBeCalled = hasJoined(event) && isOpen && isNear(view) &&
    (!isTimeForTheFinal(event) || event.final_is_next && row?.finalist);
  const isSilenced = useIsSilenced(awaitsARound(view));
  const calendar = `/api/v1/events/${event.code}/calendar.ics?lang=${language}`;

  return (
    <>
      {row && isRunning(event) && (
        <p class="so-far">
          {ngettext(
            "You are %(place)s, with %(count)s point.",
            "You are %(place)s, with %(count)s points.",
            row.points,
            { place: ownPlace(event, row) },
          )}
        </p>
      )}
      {isOpen && <Entry {...view} />}
      {isOpen && <OwnTeam event={event} />}
      <div class="lobby-buttons">
        {event.race && isInRound(event) && (
          <a
            id="watch"
            class={entry?.playing ? "button large primary" : "button"}
            href={raceUrl(entry?.race ?? event.race)}
            data-in-place
          >
            {entry?.playing
              ? gettext("Back to your game")
              : event.is_final
              ? gettext("Watch the final")
              : gettext("Watch this round")}
          </a>
        )}
        {isSilenced && entry && isOpen && (
          <button
            id="allow-sound"
            onClick={() => play("count")}
          >
            {gettext("Turn the sound on")}
          </button>
        )}
        {mayBeCalled && <NotifyButton />}
        {event.starts_at && isOpen && !isRunning(event) && (
          <a class="button" href={calendar}>{gettext("Add to calendar")}</a>
        )}
        {isOffPlan(event) && <a class="button" href={calendar}>{gettext("Update your calendar")}
        </a>}
      </div>
    </>
  );
}

/** Whether it was cancelled or started early, so that the reader's calendar is wrong. */
function isOffPlan({ starts_at, status, evenings }: LiveEvent) {
  const beganAt = evenings.at(-1)?.began_at;
  if (!starts_at || status === "scheduled") return false;
  return status === "cancelled" || beganAt !== undefined && beganAt < starts_at;
}

/** Whether the browser needs a tap before it can call the reader to a round. */
function useIsSilenced(matters: boolean) {
  const [isSilenced, setSilenced] = useState(false);
  useEffect(() => {
    if (matters && isWanted()) isAllowed().then((allowed) => setSilenced(!allowed));
  }, [matters]);
  useListener(document, "click", () => setSilenced(false));
  return isSilenced;
}

function Entry(view: EventView) {
  const { event } = view;
  const reader = useReader();
  const cut = describeOwnCut(event);
  if (ownEntry(event) && isTimeForTheFinal(event) && !ownRow(event)?.finalist) {
    return <p>{cut}</p>;
  }
  if (ownEntry(event)) {
    const hasAPlace = isRunning(event) && ownRow(event);
    return (
      <p>
        <b>{cut || !hasAPlace && gettext("You are in.")}</b>
        {SENTENCE_GAP}
        {describeWhatFollows(view)}
      </p>
    );
  }
  if (includesPlayer(event.kept_out, event.you)) {
    return <p>{gettext("The organiser is keeping you out. You can still watch.")}</p>;
  }
  if (isWaiting(event)) {
    return (
      <p>
        <b>{gettext("You have asked to join.")}</b>
        {SENTENCE_GAP}
        {gettext("Now it is up to the organiser.")}
      </p>
    );
  }
  if (event.counts.entrants >= MOST_ENTRANTS) {
    return <p>{gettext("The event is full. You can still watch.")}</p>;
  }
  if (!reader.may_play || event.race_settings.rated && !reader.is_member) {
    return <MembersOnly reason={gettext("Its rounds are rated, and so for members.")} />;
  }
  return (
    <>
      <EnterForm event={event} />
      <PrivacyNote />
    </>
  );
}

function EnterForm({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  const submitInPlace = useSubmitInPlace();
  function join(submit: TargetedSubmitEvent<HTMLFormElement>) {
    submit.preventDefault();
    act("join", { team: new FormData(submit.currentTarget).get("team") as string | null });
  }
  // Only the form's own view can make a guest, or give one a name.
  return (
    <PostForm
      class="enter"
      action={eventUrl(event.code)}
      onSubmit={useReader().is_nameless ? submitInPlace : join}
    >
      <NameField />
      <TeamField event={event} />
      {isOrganiser(event)
        ? <button>{gettext("Play too")}</button>
        : <button class="primary">{gettext("Join")}</button>}
    </PostForm>
  );
}

function describeWhatFollows(view: EventView) {
  const { event } = view;
  if (ownEntry(event)?.playing) return gettext("Your clock is running.");
  if (!isNear(view)) {
    return gettext("Come back here at that time.");
  }
  if (event.final_is_next) return gettext("Stay here for it.");
  if (isInRound(event) && event.is_final) return "";
  if (isInRound(event) && event.round === event.rounds) {
    return event.final === null
      ? gettext("This is the evening’s last round.")
      : gettext("This is the last round before the final.");
  }
  return event.status === "running"
    ? gettext("Stay here for the next round.")
    : gettext("Stay here for each round.");
}
