/** The full table of a finished race. */

import { Fragment } from "preact";
import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { COMMA } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../../common/classes.ts";
import { Emblem } from "../../common/emblem.tsx";
import { raceTime, verdictOf } from "../../common/format.ts";
import { PlaceCell, PlacesHead } from "../../common/places.tsx";
import { displayName, gamesOf, hasLongWord, nameOf, tagOf } from "../../common/players.ts";
import { playerUrl } from "../../common/urls.ts";
import { LostTimeNote, PlayedOutNote, ratedApart } from "../notes.tsx";
import { conditionOf, rowAttributes } from "../rows.tsx";
import { isPractice } from "../scene.ts";
import type { RaceView } from "../view.ts";
import { describeRating } from "./header.tsx";
import { noteOnPlace } from "./margins.ts";
import { describeBest, hasNoRivals } from "./outcome.ts";

export function Places(view: RaceView) {
  const { race, me } = view;
  const games = gamesOf(race);
  const sharesFirst = me.seat?.place === 1 && games[1]?.place === 1;
  return (
    <section class="panel sheet" aria-labelledby="places-title">
      {/* Whoever has no place, or shares the first, was given the verdict as their headline. */}
      <h2 id="places-title" class={hasNoRivals(race) ? "unseen" : undefined}>
        {me.seat?.place && !sharesFirst ? verdictOf(race) : gettext("Places")}
      </h2>
      <table>
        <PlacesHead isRanked={!hasNoRivals(race)}>
          <BestHeadings />
          <th scope="col" class="wide-only">{gettext("Moves")}</th>
        </PlacesHead>
        <tbody id="places">
          {games.map((row) => (
            <Place key={row.player} row={row} reason={noteOnPlace(row, games)} view={view} />
          ))}
        </tbody>
      </table>
      <div class="notes">
        {ratedApart(race) && <p>{ratedApart(race)}</p>}
        <PlayedOutNote {...view} />
        <LostTimeNote race={race} />
      </div>
    </section>
  );
}

function Place({ row, reason, view }: { row: Api.Standing; reason: string; view: RaceView }) {
  const { race } = view;
  const { best, best_ms, restarts } = row;
  // A practice game may begin with cards home, which it reached at no time of its own.
  const hasTime = best > 0 && (best_ms > 0 || !isPractice(race));
  return (
    <tr {...rowAttributes(row, view)}>
      {!hasNoRivals(race) && <PlaceCell place={row.place} />}
      <th scope="row" class={classes(hasLongWord(row) && "long-word")}>
        <span class="names">
          {race.together
            ? race.standings.map((partner, index) => (
              <Fragment key={partner.player}>
                {index > 0 && COMMA}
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
        <small class="records">{describeBest(row)}</small>
      </th>
      <BestCells row={row} hasTime={hasTime} />
      <td class="wide-only">{formatNumber(row.seq)}</td>
    </tr>
  );
}

export const BestHeadings = () => (
  <>
    <th scope="col">{gettext("Cards")}</th>
    <th scope="col">{gettext("Time")}</th>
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
function ProfileLink({ row, name }: { row: Api.Standing; name: string }) {
  const label = (
    <>
      <Emblem of={row} />
      <bdi>{name}</bdi>
    </>
  );
  return row.profile ? <a href={playerUrl(row.profile)}>{label}</a> : label;
}
