/** For a reader whose eyes are elsewhere: the tab's title, sound, a banner and a glow. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels, SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import {
  TICK_MS,
  useInterval,
  useOnChange,
  useTicking,
  useTimeout,
  useTitle,
} from "../common/hooks.ts";
import { isHeat } from "../common/players.ts";
import { variantName } from "../common/site.ts";
import { beepCountdown, play } from "../common/sound.ts";
import { secondsLeft, secondsToStart } from "../live/clock.ts";
import { TimeLeft } from "./clocks.tsx";
import { type Highlight, Highlights, type Kind } from "./highlights.ts";
import { isSolo, isUnderWay, sceneOf } from "./scene.ts";
import type { RaceView } from "./view.ts";

const GO_SHOWN_SECONDS = 3;
const BANNER_MS = 3000;
/** A banner gives way only to a highlight of at least its own priority. */
const PRIORITY: Record<Kind, number> = {
  won: 4,
  minute: 3,
  near: 2,
  ahead: 1,
  overtaken: 1,
  lead: 1,
  minor: 0,
};

/**
 * The latest highlights, for the ticker, and the one that the banner shows. They are of the race's
 * own `standings`, unless it is a heat.
 */
export function useHighlights({ race, you, boards, live }: RaceView, standings = race.standings) {
  const highlights = useMemo(() => new Highlights(live.clock), []);
  const [latest, setLatest] = useState(highlights.latest);
  const [banner, setBanner] = useState<Highlight | null>(null);

  function show(added: Highlight[]) {
    setLatest(highlights.latest);
    let shown = banner;
    for (const highlight of added) {
      const { kind } = highlight;
      if (kind === "minor" || shown && PRIORITY[kind] < PRIORITY[shown.kind]) continue;
      play(kind);
      shown = race.status === "running" ? highlight : null;
      setBanner(shown);
    }
  }

  useLayoutEffect(
    () => show(highlights.follow({ race: { ...race, standings }, you, boards })),
    [race, standings, boards],
  );
  useInterval(
    () => show(highlights.tick(secondsLeft(race, live.clock))),
    race.status === "running" ? TICK_MS : null,
  );
  useTimeout(() => setBanner(null), banner && BANNER_MS * (banner.kind === "won" ? 2 : 1), banner);
  return { latest, banner };
}

export function Banner({ highlight, ...view }: RaceView & { highlight: Highlight | null }) {
  // A large round's first win comes while most have hardly begun.
  const playsOn = isHeat(view.race) && view.me.seat?.status === "playing";
  return highlight && view.race.status !== "finished" && (
    <p id="highlight" data-kind={highlight.kind}>
      <span>{highlight.text}</span>
      {SENTENCE_GAP}
      {highlight.kind === "won" && playsOn && <span>{gettext("Play on for your place.")}</span>}
      {highlight.kind === "won" && !playsOn && view.race.time_limit !== null && (
        <span class="deadline" aria-hidden="true">
          {gettextJsx("%(time)s left.", { time: <TimeLeft {...view} /> })}
        </span>
      )}
    </p>
  );
}

export const Glow = ({ highlight }: { highlight: Highlight | null }) =>
  highlight && <div id="glow" data-kind={highlight.kind} />;

/** Keeps the tab's title up to date, and beeps the countdown. It draws nothing. */
export function StartCues(view: RaceView) {
  const { race, live } = view;
  const toStart = useTicking(() => Math.max(secondsToStart(race, live.clock), -GO_SHOWN_SECONDS));
  const variant = variantName(race.variant);
  const name = isSolo(race)
    ? gettext("%(variant)s solo", { variant })
    : gettext("%(variant)s race", { variant });
  useTitle(labels(titleCue(view, toStart), race.is_final ? gettext("The final") : name));

  const second = race.status === "countdown" ? Math.max(toStart, 0) : 0;
  useLayoutEffect(() => void (second && beepCountdown(second)), []);
  useOnChange(second, () => beepCountdown(second));
  return null;
}

function titleCue(view: RaceView, toStart: number) {
  const { race } = view;
  if (race.rematch) return gettext("Rematch");
  if (sceneOf(view) === "results") return gettext("Results");
  if (race.status === "countdown" && toStart === Infinity) return gettext("Dealing");
  if (race.status === "countdown" && toStart > 0) {
    return gettext("Starts in %(seconds)s", { seconds: toStart });
  }
  return isUnderWay(race) && !isSolo(race) && toStart > -GO_SHOWN_SECONDS && gettext("Go!");
}
