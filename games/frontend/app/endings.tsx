/** The scenes of a race that is over. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { DailyLink, SealedNote } from "@/games/features/daily/frontend/sealed.tsx";
import {
  FieldPlaces,
  FieldResultsHeader,
  useFieldResults,
} from "@/games/features/events/frontend/field-results.tsx";
import { AfterRound, EveningSoFar, type Round } from "@/games/features/events/frontend/round.tsx";
import { FriendsForm } from "@/games/features/invitations/frontend/friends-form.tsx";
import { LadderResult } from "@/games/features/ladder/frontend/result.tsx";
import { ReportInRace } from "@/games/features/moderation/frontend/live.tsx";
import { RaceNowButton } from "@/games/features/quick/frontend/race-now.tsx";
import { PracticeButton, PracticeOffer } from "@/games/features/reviews/frontend/practice.tsx";
import { Review } from "@/games/features/reviews/frontend/review.tsx";
import { ShareButton } from "@/games/features/sharing/frontend/share.tsx";
import { RenameForm } from "../common/account.tsx";
import { isHeat } from "../common/players.ts";
import { ChallengePanel } from "../ghosts/challenge.tsx";
import { useReplayLog } from "../races/replay/log.ts";
import { Replay } from "../races/replay/replay.tsx";
import { AfterSolo } from "../races/results/after-solo.tsx";
import { DealPanel } from "../races/results/proof.tsx";
import { Places, ResultsHeader } from "../races/results/results.tsx";
import { isDailyTry, isPractice, isSolo } from "../races/scene.ts";
import type { RaceView } from "../races/view.ts";
import { NextRace } from "../rematches/next-race.tsx";
import { SeriesPanel } from "../rematches/series.tsx";

interface EndingProps extends RaceView {
  series: Api.Series;
  round: Round;
}

interface ResultsProps extends EndingProps {
  chatPanel: ComponentChildren;
  sawTheFinish: boolean;
}

export function Results({ chatPanel, sawTheFinish, ...props }: ResultsProps) {
  const { series, round, ...view } = props;
  const { race, me, sealed } = view;
  // At the finish every page would ask at once, most of them for a replay far below the places.
  const [isLogWanted, setLogWanted] = useState(race.quick || !sawTheFinish);
  const log = useReplayLog(view, isLogWanted);
  const field = useFieldResults(view, round.view);
  // Without it, a reload would lead on to a rematch.
  useLayoutEffect(() => history.replaceState(null, "", "?results"), []);

  const isShareable = !isPractice(race) && race.standings.some(({ place }) => place);
  const afterSolo = isSolo(race) && <AfterSolo {...view} />;
  const review = log !== "empty" && (
    <Review
      {...view}
      log={log}
      onAsked={() => setLogWanted(true)}
    />
  );
  return (
    <div class={isHeat(race) ? "page results of-a-field" : "page results"}>
      {isHeat(race)
        ? <FieldResultsHeader {...view} {...field} />
        : <ResultsHeader {...view} series={series} />}
      <LadderResult {...view} />
      <div class="next-step">
        <WhatComesNext {...props} />
        {race.head_start !== null && (
          <>
            {!race.daily && <RaceNowButton />}
            <PracticeButton
              race={race}
              player={race.standings[0].player}
              seq={race.head_start}
              label={gettext("Try again")}
            />
          </>
        )}
        {!isDailyTry(race) && afterSolo}
        {race.daily && !sealed && <DailyLink race={race} hasPlayed={Boolean(me.seat)} />}
        {(isShareable || field.size > 0) && <ShareButton race={race} />}
        {isDailyTry(race) && afterSolo}
      </div>
      {race.quick && review}
      <div class="columns">
        <div>
          {isHeat(race) ? <FieldPlaces {...view} {...field} /> : <Places {...view} />}
          <ReportInRace {...view} />
        </div>
        {!isSolo(race) && (
          <div>
            <EveningSoFar round={round} />
            <SeriesPanel {...view} series={series} />
            {race.quick && me.seat && me.is_nameless && (
              <div class="panel stack">
                <h2>{gettext("Choose a name for your next races")}</h2>
                <RenameForm />
              </div>
            )}
            {chatPanel}
          </div>
        )}
      </div>
      {sealed ? <SealedNote race={race} /> : (
        <>
          {!race.quick && review}
          <Replay
            {...view}
            log={log}
            onNearView={() => setLogWanted(true)}
            offerFrom={(game, seq) => <PracticeOffer {...view} from={game} seq={seq} />}
          />
          {isShareable && (
            <ChallengePanel {...view}>
              <FriendsForm {...view} action="challenge" />
            </ChallengePanel>
          )}
          <DealPanel {...view} />
        </>
      )}
    </div>
  );
}

export function Cancelled(props: EndingProps) {
  const { race } = props;
  if (isSolo(race) && race.starts_at) {
    return (
      <section class="page outcome">
        <h1>{gettext("This game was cancelled")}</h1>
        <AfterSolo {...props} />
      </section>
    );
  }
  return (
    <section class="page outcome">
      <h1>{gettext("This race was cancelled")}</h1>
      <p>
        {sentences(
          gettext("Everyone left, nobody came for a long time, or a moderator stopped it."),
          !race.quick && !race.round && gettext("A rematch keeps this link."),
        )}
      </p>
      <WhatComesNext {...props} />
      <a class="button" href="/new/">{gettext("New race")}</a>
    </section>
  );
}

export const Gone = () => (
  <section class="page outcome">
    <h1>{gettext("This race no longer exists")}</h1>
    <p>{gettext("You can make another race and send its link.")}</p>
    <a class="button" href="/new/">{gettext("New race")}</a>
  </section>
);

function WhatComesNext({ round, ...props }: EndingProps) {
  const { race, me } = props;
  // An API client may have asked for a rematch, which is no ladder race, so the page does not offer it.
  if (race.quick) {
    return (
      <div class="onward">
        <RaceNowButton label={me.seat && gettext("Race again")} />
      </div>
    );
  }
  const instead = race.round !== null && <AfterRound race={race} round={round} />;
  return <NextRace {...props} instead={instead} />;
}
