/** The headline and the places of a finished race. */

import { Fragment } from "preact";
import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { Crown } from "../../common/crown.tsx";
import { raceTime, signed, verdictOf } from "../../common/format.ts";
import { PlaceCell, PlacesHead } from "../../common/places.tsx";
import { displayName, gamesOf, nameOf, tagOf } from "../../common/players.ts";
import { variantName } from "../../common/site.ts";
import { playerUrl } from "../../common/urls.ts";
import { roundLabel } from "../../rematches/series.tsx";
import { LostTimeNote, PlayedOutNote, ratedApart } from "../notes.tsx";
import { conditionOf, rowAttributes } from "../rows.tsx";
import { isPractice } from "../scene.ts";
import { shortGameLabel } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { marginOf, reasonFor } from "./margins.ts";
import { hasPodium, RacePodium } from "./podium.tsx";

type Label = Parameters<typeof labels>[number];

export function ResultsHeader({ series, ...view }: RaceView & { series: Api.Series }) {
  const { race, me: { seat } } = view;
  const hasWonAlone = seat?.place === 1 && seat.status === "won" && !hasPodium(race);
  const stopper = race.standings.length > 1 &&
    race.standings.find(({ player }) => player === race.stopped_by);
  return (
    <header class="finish felt">
      <div>
        <ResultsEyebrow race={race} round={roundLabel(race, series)} />
        <h1>{hasWonAlone && <Crown class="crown" />} {verdictOf(race)}</h1>
        <p id="margin">{!race.together && marginOf(seat, race.standings)}</p>
        {stopper && (
          <p>
            {stopper === seat
              ? gettext("You stopped the game for everyone.")
              : gettextJsx("%(name)s stopped the game for everyone.", {
                name: <bdi>{nameOf(stopper)}</bdi>,
              })}
          </p>
        )}
        {ratedApart(race) && <p>{ratedApart(race)}</p>}
        <PlayedOutNote {...view} />
        <LostTimeNote race={race} />
      </div>
      <RacePodium race={race} />
    </header>
  );
}

export const ResultsEyebrow = ({ race, round }: { race: Api.Race; round: Label }) => (
  <p class="eyebrow">
    {labels(gettext("Results"), variantName(race.variant), shortGameLabel(race), round)}
  </p>
);

export function Places(view: RaceView) {
  const games = gamesOf(view.race);
  return (
    <div class="panel sheet">
      <table>
        <PlacesHead>
          <BestHeadings />
          <th scope="col" class="wide-only">{gettext("Moves")}</th>
        </PlacesHead>
        <tbody id="places">
          {games.map((row) => (
            <Place key={row.player} row={row} reason={reasonFor(row, games)} view={view} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Place({ row, reason, view }: { row: Api.Standing; reason: string; view: RaceView }) {
  const { race } = view;
  const { best, best_ms, restarts } = row;
  // A practice game may begin with cards home, which it reached at no time of its own.
  const hasTime = best > 0 && (best_ms > 0 || !isPractice(race));
  return (
    <tr {...rowAttributes(row, view)}>
      <PlaceCell place={row.place} />
      <th scope="row">
        <span class="names">
          {race.together
            ? race.standings.map((partner, index) => (
              <Fragment key={partner.player}>
                {index > 0 && ", "}
                <ProfileLink row={partner} name={nameOf(partner)} />
              </Fragment>
            ))
            : <ProfileLink row={row} name={displayName(row)} />}
        </span>{" "}
        <span class="tag">{tagOf(row)}</span>{" "}
        <small class="condition">{conditionOf(row, view)}</small>{" "}
        {restarts > 0 && (
          <small>· {ngettext("%(count)s restart", "%(count)s restarts", restarts)}</small>
        )}
        <small class="why">{reason}</small>
        {row.rating && <small class="rating">{describeRating(row.rating)}</small>}
        {describeBests(row).map((text) => <small key={text} class="records">{text}</small>)}
      </th>
      <BestCells row={row} hasTime={hasTime} />
      <td class="wide-only">{formatNumber(row.seq)}</td>
    </tr>
  );
}

export const BestHeadings = () => (
  <>
    <th scope="col">{gettext("Best")}</th>
    <th scope="col">{gettext("Reached")}</th>
  </>
);

interface BestCellsProps {
  row: Pick<Api.Standing, "best" | "best_ms">;
  hasTime?: boolean;
}

export const BestCells = ({ row: { best, best_ms }, hasTime = best > 0 }: BestCellsProps) => (
  <>
    <td class="score">{formatNumber(best)}</td>
    <td>{hasTime ? raceTime(best_ms) : "–"}</td>
  </>
);

/** Only members have profiles. */
const ProfileLink = ({ row: { profile }, name }: { row: Api.Standing; name: string }) =>
  profile
    ? (
      <a href={playerUrl(profile)}>
        <bdi>{name}</bdi>
      </a>
    )
    : <bdi>{name}</bdi>;

export function describeRating({ before, after }: Api.RatingChange) {
  return gettext("Rating %(rating)s (%(change)s)", {
    rating: after,
    change: signed(after - before),
  });
}

/** A line for each kind of personal best that a game has set. */
export const describeBests = ({ records, fastest_sprint }: Api.Standing) => [
  ...records.length ? [describeRecords(records)] : [],
  ...fastest_sprint ? [gettext("New personal best: fastest sprint")] : [],
];

function describeRecords(records: Api.Standing["records"]) {
  if (records.length > 1) return gettext("New personal best: score and fastest full game");
  return records[0] === "best"
    ? gettext("New personal best: score")
    : gettext("New personal best: fastest full game");
}
