/** The scenes of a race that is over. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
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
import { classes } from "../common/classes.ts";
import { isHeat } from "../common/players.ts";
import { accountUrl } from "../common/urls.ts";
import { ChallengeButton } from "../ghosts/challenge.tsx";
import { useReplayLog } from "../races/replay/log.ts";
import { Replay } from "../races/replay/replay.tsx";
import { AfterSolo, PlayAgainButton } from "../races/results/after-solo.tsx";
import { ResultsHeader } from "../races/results/header.tsx";
import { Places } from "../races/results/places.tsx";
import { VerifyButton } from "../races/results/proof.tsx";
import { PanelButton } from "../races/results/tools.tsx";
import { isPractice, isSolo } from "../races/scene.ts";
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
  const field = useFieldResults(view, round.view);
  // Without it, a reload would lead on to a rematch.
  useLayoutEffect(() => history.replaceState(null, "", "?results"), []);

  return (
    <div class={classes("results felt", isHeat(race) && "of-a-field", !sawTheFinish && "settled")}>
      {isHeat(race)
        ? <FieldResultsHeader {...view} {...field} />
        : <ResultsHeader {...view} series={series} />}
      <LadderResult {...view} sawTheFinish={sawTheFinish} />
      <div class="next-step">
        <WhatComesNext {...props} />
        {isPractice(race) && !race.daily && <RaceNowButton />}
        {race.daily && !sealed && <DailyLink race={race} hasPlayed={Boolean(me.seat)} />}
        {race.head_start !== null && (
          <PracticeButton
            race={race}
            player={race.standings[0].player}
            seq={race.head_start}
            label={gettext("Try again")}
          />
        )}
        {isSolo(race) && <AfterSolo {...view} />}
      </div>
      <Tools {...view} hasField={field.size > 0} />
      <div class="columns">
        <div>
          {isHeat(race) ? <FieldPlaces {...view} {...field} /> : <Places {...view} />}
          <EveningSoFar round={round} />
          {sealed && <SealedNote race={race} />}
        </div>
        {!isSolo(race) && (
          <div>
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
      <div class="last-links">
        {!sealed && <PlayAgainButton {...view} />}
        <a class="button quiet" href="/new/">{gettext("New race")}</a>
        <ReportInRace {...view} />
        {me.seat && !me.is_member && (
          <a class="button quiet" href={accountUrl("guest/link")}>
            {gettext("Play in another browser")}
          </a>
        )}
      </div>
    </div>
  );
}

/** Nothing here is fetched until it is asked for. */
function Tools({ hasField, ...view }: RaceView & { hasField: boolean }) {
  const { race, sealed } = view;
  const [asked, setAsked] = useState<"replay" | "review" | null>(null);
  const hasMoves = !sealed && race.standings.some(({ seq }) => seq);
  const open = hasMoves ? asked : null;
  const moves = useReplayLog(view, open !== null);
  const isShareable = !isPractice(race) && race.standings.some(({ place }) => place);
  const toggle = (id: "replay" | "review") => ({
    id,
    isOpen: open === id,
    onClick: () => setAsked(open === id ? null : id),
  });
  return (
    <>
      <div class="tools">
        {hasMoves && <PanelButton {...toggle("replay")} label={pgettext("button", "Replay")} />}
        {hasMoves && <PanelButton {...toggle("review")} label={pgettext("button", "Review")} />}
        {(isShareable || hasField) && <ShareButton race={race} />}
        {isShareable && !sealed && (
          <ChallengeButton {...view}>
            <FriendsForm {...view} action="challenge" />
          </ChallengeButton>
        )}
        {!sealed && <VerifyButton {...view} />}
      </div>
      {open === "replay" && (
        <Replay
          {...view}
          {...moves}
          offerFrom={(game, seq) => <PracticeOffer {...view} from={game} seq={seq} />}
        />
      )}
      {open === "review" && <Review {...view} {...moves} />}
    </>
  );
}

export function Cancelled(props: EndingProps) {
  const { race } = props;
  if (isSolo(race) && race.starts_at) {
    return (
      <NoResult title={gettext("This game was cancelled")}>
        <AfterSolo {...props} />
      </NoResult>
    );
  }
  return (
    <NoResult
      title={gettext("This race was cancelled")}
      reason={gettext("Everyone left, nobody came, or a moderator stopped it.")}
    >
      <WhatComesNext {...props} />
      <a class="button" href="/new/">{gettext("New race")}</a>
    </NoResult>
  );
}

export const Gone = () => (
  <NoResult title={gettext("This race no longer exists")}>
    <a class="button primary" href="/new/">{gettext("New race")}</a>
  </NoResult>
);

const NoResult = (
  { title, reason, children }: { title: string; reason?: string; children: ComponentChildren },
) => (
  <section class="results cancelled felt icon">
    <h1>{title}</h1>
    {reason && <p>{reason}</p>}
    <div class="next-step">{children}</div>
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
