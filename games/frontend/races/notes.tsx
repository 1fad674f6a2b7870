/** Short notes that several of a race's scenes show. */

import { useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { clockAt } from "../common/format.ts";
import { useOnChange, useTicking, useTimeout } from "../common/hooks.ts";
import { isGhost, isMixed, isPerson } from "../common/players.ts";
import { accountUrl, raceUrl } from "../common/urls.ts";
import { elapsedMs, isOverdue } from "../live/clock.ts";
import { isUnderWay } from "./scene.ts";
import type { RaceView } from "./view.ts";

const CLOCK_SLACK_MS = 1000;
const RESUMED_SHOWN_MS = 10_000;

export const DealSearch = ({ race }: { race: Api.Race }) => (
  <div class="dealing" role="status">
    <b>{gettext("Finding a winnable deal…")}</b>
    <progress aria-label={gettext("Finding a deal")} />
    <span>
      {race.deals_tried
        ? ngettext("%(count)s deal tried so far", "%(count)s deals tried so far", race.deals_tried)
        : gettext("Trying the first one")}
    </span>
  </div>
);

export function ScreenLinks({ race }: { race: Api.Race }) {
  const link = (page: string) => <a href={raceUrl(race.code) + page} target="_blank" />;
  return gettextJsx(
    "For a room there is the <tv>big screen</tv>, and for a stream its <clear>transparent form</clear> or the small <overlay>stream overlay</overlay>.",
    { tv: link("tv/"), clear: link("tv/?transparent"), overlay: link("overlay/") },
  );
}

/** For a seated guest, whom only this browser knows. */
export const OtherBrowserLink = ({ me }: RaceView) =>
  me.seat && !me.is_member && (
    <p class="help">
      {gettextJsx(
        "In a chat app’s own browser? <a>Take your seat to another browser or device</a>",
        {
          a: <a href={accountUrl("guest/link")} />,
        },
      )}
    </p>
  );

/** The page cannot tell whose fault the silence is. Without its database, a server keeps sockets. */
export function TimeMayReturn({ race, live, me }: RaceView) {
  return useTicking(() => isOverdue(race, live.clock)) && (
    <p class="outage">
      {me.seat
        ? gettext("Stay here. If the server is away, you get that time back.")
        : gettext("Waiting for the server…")}
    </p>
  );
}

/** Shown for a while, once the page has heard of an outage. */
export function ResumedNotice({ race, live }: RaceView) {
  const isRecent = live.clock.now < Date.parse(race.resumed_at ?? "") + RESUMED_SHOWN_MS;
  const [isShown, setShown] = useState(isRecent);
  useOnChange(race.lost_ms, () => setShown(true));
  useTimeout(() => setShown(false), isShown ? RESUMED_SHOWN_MS : null, race.lost_ms);
  return isShown && isUnderWay(race) && (
    <p class="outage">{gettext("The clock waited for the server.")}</p>
  );
}

export const LostTimeNote = ({ race }: { race: Api.Race }) =>
  race.lost_ms > 0 && (
    <p>
      {gettext("The server was away for %(time)s. That time was given back.", {
        time: clockAt(race.lost_ms),
      })}
    </p>
  );

/** Explains why places and ratings disagree, or why a lone person has no rating. */
export function ratedApart(race: Api.Race) {
  if (!race.rated || !isMixed(race)) return false;
  return race.standings.filter((row) => !row.program).length > 1
    ? gettext("People are rated only against people, and programs against programs.")
    : gettext("A person is rated only against other people, and here there is no other.");
}

/** Explains why bots or ghosts have times that the race clock has yet to reach. */
export function PlayedOutNote({ race, live }: RaceView) {
  const reached = elapsedMs(race, live.clock) + CLOCK_SLACK_MS;
  return race.standings.some((row) => !isPerson(row) && row.best_ms > reached) && (
    <p class="played-out">
      {race.standings.some(isGhost)
        ? gettext("The ghosts played the rest at once.")
        : gettext("The bots played the rest at once.")}
    </p>
  );
}
