/** How an event goes, a tap away from its page. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { duration } from "@/games/frontend/common/format.ts";
import { variantName } from "@/games/frontend/common/site.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { useEventAction } from "./actions.ts";
import { type EventView, type LiveEvent, ownEntry, roundSettings } from "./state.ts";
import { describeRoundScoring, describeTeamScoring } from "./words.ts";

function describeRounds(event: LiveEvent) {
  const { rounds, pause } = event;
  const variant = variantName(roundSettings(event).variant);
  if (rounds === 1) return gettext("1 round of %(variant)s.", { variant });
  if (pause === null) {
    return ngettext(
      "%(count)s round of %(variant)s. The organiser starts each.",
      "%(count)s rounds of %(variant)s. The organiser starts each.",
      rounds,
      { variant },
    );
  }
  return ngettext(
    "%(count)s round of %(variant)s, with %(time)s between them.",
    "%(count)s rounds of %(variant)s, with %(time)s between them.",
    rounds,
    { variant, time: duration(pause) },
  );
}

export function Rules({ event }: EventView) {
  const settings = roundSettings(event);
  return (
    <>
      <ul class="terms">
        <li>
          {sentences(
            describeRounds(event),
            event.final === null ? gettext("Most points wins.") : ngettext(
              "Then the best %(count)s on points plays a final, which decides the first places.",
              "Then the best %(count)s on points play a final, which decides the first places.",
              event.final,
            ),
            settings.rated && gettext("The rounds are rated."),
          )}
        </li>
        <li>{describeFormat(settings)}</li>
        <li>{describeRoundScoring()}</li>
        {event.teams.length > 0 && <li>{describeTeamScoring(event)}</li>}
        <li>
          {gettext(
            "A round seats whoever has this page open, or has just joined or played. Come late, and you play the next.",
          )}
        </li>
      </ul>
      <LessonLink event={event} />
    </>
  );
}

export function LessonLink({ event }: { event: LiveEvent }) {
  const act = useEventAction(event.code);
  // The lesson is not one of the event's pages, and joining again counts as being there for a while.
  async function leaveForLesson(click: MouseEvent) {
    if (!ownEntry(event) || click.ctrlKey || click.metaKey) return;
    click.preventDefault();
    await act("join");
    location.assign("/learn/");
  }
  return (
    <a class="button lesson-link" href="/learn/" onClick={leaveForLesson}>
      {gettext("New to it? Learn in two minutes")}
    </a>
  );
}
