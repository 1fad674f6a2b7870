/** The first three of a race or of an evening. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Crown } from "../../common/crown.tsx";
import { placeName, resultOf } from "../../common/format.ts";
import { BareName } from "../../common/name.tsx";
import { colourOf, Emblem } from "../../common/emblem.tsx";
import { hasLongName } from "../../common/players.ts";

export const STEPS = 3;

interface PodiumProps<Row> {
  /** By place. */
  rows: Row[];
  resultOf(row: Row): string;
}

export function Podium<Row extends Api.Person & { place: number | null }>(
  { rows, resultOf }: PodiumProps<Row>,
) {
  return (
    <ol id="podium" class="podium" aria-label={gettext("Podium")}>
      {rows.slice(0, STEPS).map((row) => (
        <li
          key={row.player}
          class={hasLongName(row) ? "long-name" : ""}
          data-place={row.place}
          data-colour={colourOf(row)}
        >
          <span class="figure">
            {row.place === 1 && <Crown />}
            <Emblem of={row} />
          </span>
          <span class="who">
            <BareName of={row} />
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

export const RacePodium = ({ race }: { race: Api.Race }) =>
  hasPodium(race) && (
    <Podium<Api.Standing>
      rows={placed(race)}
      resultOf={resultOf}
    />
  );
