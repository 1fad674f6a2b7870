/** The first three of a race or of an evening. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../../common/classes.ts";
import { Crown } from "../../common/crown.tsx";
import { placeName, resultOf } from "../../common/format.ts";
import { BareName } from "../../common/name.tsx";
import { colourOf, Emblem } from "../../common/emblem.tsx";
import { hasLongName, hasLongWord } from "../../common/players.ts";

export const STEPS = 3;

interface PodiumProps<Row> {
  /** By place. */
  rows: Row[];
  resultOf(row: Row): string;
  /** How many share first place, where `rows` may not have them all. */
  winners?: number;
}

export function Podium<Row extends Api.Person & { place: number | null }>(
  { rows, resultOf, winners = 0 }: PodiumProps<Row>,
) {
  const last = rows[STEPS - 1];
  const level = rows.slice(STEPS).filter(({ place }) => place === last.place);
  const more = Math.max(level.length, winners - STEPS);
  return (
    <ol id="podium" class="podium" aria-label={gettext("Podium")}>
      {rows.slice(0, STEPS).map((row) => (
        <li
          key={row.player}
          class={classes(
            hasLongName(row) && "long-name",
            hasLongWord(row) && "long-word",
          )}
          data-place={row.place}
          data-colour={colourOf(row)}
        >
          <span class="figure">
            {row.place === 1 && <Crown />}
            <Emblem of={row} />
          </span>
          <span class="who">
            <BareName of={row} /> {row === last && more > 0 && (
              <span class="level">
                {ngettext("and %(count)s more", "and %(count)s more", more)}
              </span>
            )}
          </span>
          <span class="step">
            <b>{placeName(row.place)}</b> <span>{resultOf(row)}</span>
          </span>
        </li>
      ))}
    </ol>
  );
}

const placed = (race: Api.Race) => race.standings.filter(({ place }) => place);

export const hasPodium = (race: Api.Race) => !race.together && placed(race).length > 1;

export const RacePodium = ({ race }: { race: Api.Race }) => (
  <Podium<Api.Standing>
    rows={placed(race)}
    resultOf={resultOf}
  />
);
