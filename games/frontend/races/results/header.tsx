/** The first screen of a finished race. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../../common/classes.ts";
import { signed } from "../../common/format.ts";
import { gamesOf, nameOf } from "../../common/players.ts";
import { variantName } from "../../common/site.ts";
import { roundLabel } from "../../rematches/series.tsx";
import { isPractice } from "../scene.ts";
import { shortGameLabel } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { Confetti } from "./confetti.tsx";
import { Fountain } from "./fountain.tsx";
import {
  broughtAllHome,
  describeBest,
  hasNoRivals,
  type Outcome,
  outcomeOf,
  praiseFor,
} from "./outcome.ts";
import { hasPodium, RacePodium } from "./podium.tsx";
import { Keepsake, ScoreRing } from "./trophies.tsx";

type Label = Parameters<typeof labels>[number];

export function ResultsHeader({ series, race, me: { seat } }: RaceView & { series: Api.Series }) {
  const stopper = race.standings.length > 1 &&
    race.standings.find(({ player }) => player === race.stopped_by);
  const featured = seat ?? race.standings[0];
  const hasKeepsake = featured && broughtAllHome(race, featured) && !isPractice(race) &&
    (Boolean(seat) || hasNoRivals(race));
  function trophy() {
    if (hasKeepsake) return <Keepsake race={race} game={featured} />;
    const [game] = gamesOf(race);
    if (hasPodium(race)) return game.best > 0 && <RacePodium race={race} />;
    return game?.place && <ScoreRing race={race} game={game} />;
  }
  return (
    <Finish
      race={race}
      round={roundLabel(race, series)}
      outcome={outcomeOf(race, seat)}
      seat={seat}
      praise={seat && praiseFor(race, seat)}
      trophy={trophy()}
    >
      {featured?.status === "timed_out" && <p class="note">{gettext("Time was up.")}</p>}
      {stopper && (
        <p class="note">
          {stopper === seat
            ? gettext("You stopped the game for everyone.")
            : gettext("%(name)s stopped the game for everyone.", {
              name: nameOf(stopper),
            })}
        </p>
      )}
    </Finish>
  );
}

interface FinishProps {
  race: Api.Race;
  round: Label;
  outcome: Outcome;
  seat?: Api.Standing;
  praise?: string;
  trophy: ComponentChildren;
  children?: ComponentChildren;
}

export function Finish({ race, round, outcome, seat, praise, trophy, children }: FinishProps) {
  const best = seat && describeBest(seat);
  const isAllHome = seat && broughtAllHome(race, seat);
  return (
    <header class={classes("finish", (outcome.isWin || Boolean(isAllHome)) && "won")}>
      <div>
        <p class="eyebrow">
          {labels(gettext("Results"), variantName(race.variant), shortGameLabel(race), round)}
        </p>
        <h1>{outcome.headline}</h1>
        <p id="margin">{outcome.reason || null}</p>
        {children}
        <div class="feats">
          {best && <p class="icon best">{best}</p>}
          {praise && <p class="icon praise">{praise}</p>}
          {seat?.rating && <p>{describeRating(seat.rating)}</p>}
        </div>
      </div>
      {trophy}
      {isAllHome ? <Fountain /> : outcome.isWin && <Confetti />}
    </header>
  );
}

export function describeRating({ before, after }: Api.RatingChange) {
  return gettext("Rating %(rating)s (%(change)s)", {
    rating: after,
    change: signed(after - before),
  });
}
