/** From one race to the next. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { includesPlayer, listOf } from "../common/players.ts";
import { raceUrl } from "../common/urls.ts";
import { JoinForm } from "../races/join-form.tsx";
import { isSolo, isUnderWay } from "../races/scene.ts";
import { incoming } from "../races/seating.ts";
import type { RaceView } from "../races/view.ts";

export const isQueued = ({ race, me }: RaceView) => includesPlayer(race.queue, me.player);

interface NextRaceProps extends RaceView {
  series: Api.Series;
  /** Shown in place of the Rematch button, for a race that is followed by something else. */
  instead?: ComponentChildren;
}

/** What comes after a race that is over. */
export function NextRace({ series, instead, ...view }: NextRaceProps) {
  const { race, me } = view;
  const newest = series.races.at(-1);
  const later = race.rematch && newest?.code !== race.code ? newest : undefined;
  const link = raceUrl(race.code); // which leads to the newest race

  if (later && later.status !== "lobby") {
    return (
      <div class="onward">
        <a class="button primary" href={link}>
          {isUnderWay(later) ? gettext("Go to the race under way") : gettext("See the newest race")}
        </a>
      </div>
    );
  }

  const playedWithOthers = Boolean(me.seat) && !isSolo(race);
  const mayAskForRematch = playedWithOthers || isQueued(view) || race.status === "cancelled";
  const names = listOf(incoming(race));
  function joinForm() {
    if (race.rematch) return <JoinForm {...view} label={gettext("Join the rematch")} />;
    if (instead) return instead;
    if (mayAskForRematch) return <JoinForm {...view} label={gettext("Rematch")} asksForRematch />;
    return !isSolo(race) && <JoinForm {...view} label={gettext("Join the next race")} />;
  }

  return (
    <div class="onward" aria-live="polite">
      {joinForm()}
      {race.rematch && (
        <p class="news">
          {gettextJsx("A rematch is on. <a>Go there to watch</a>", { a: <a href={link} /> })}
        </p>
      )}
      {names && !race.rematch && !instead && playedWithOthers && race.status === "finished" && (
        <p class="help">{gettext("%(names)s will join in.", { names })}</p>
      )}
      <QueuePlace {...view} />
    </div>
  );
}

/** For a player whose game has ended before the others'. */
export function ReadyForNextButton(view: RaceView) {
  return view.me.seat && !isQueued(view) && !isSolo(view.race) && (
    <button
      class="primary next"
      onClick={() => view.live.act("queue", { queued: true })}
    >
      {gettext("Ready for the next race")}
    </button>
  );
}

export function QueuePlace(view: RaceView) {
  const { race, me, live } = view;
  function describe() {
    if (me.seat) {
      return gettextJsx("<b>You are ready for the next race.</b>");
    }
    return includesPlayer(incoming(race), me.player)
      ? gettextJsx("<b>You are in the next race.</b>")
      : gettextJsx(
        "<b>No seat is spare yet.</b> The host can add one in the next lobby.",
      );
  }
  return isQueued(view) && (
    <p class="queued">
      <span>{describe()}</span>
      <button onClick={() => live.act("queue", { queued: false })}>
        {me.seat ? gettext("Not yet") : gettext("Leave the queue")}
      </button>
    </p>
  );
}
