/** What every list of a race's players shows of one. */

import { useMemo } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { commaList, labels } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../common/classes.ts";
import { endingOf } from "../common/format.ts";
import { colourOf } from "../common/emblem.tsx";
import { hasLongName, isHeat } from "../common/players.ts";
import type { RaceState } from "../live/race.ts";
import { SUITS } from "../table/art.ts";
import { FOUNDATION_SUITS, rankLabel, RANKS } from "../table/board.ts";

export type RowContext = Pick<RaceState, "race" | "you" | "away">;

const isAway = (row: Api.Standing, { race, away }: RowContext) =>
  away.includes(row.player) && !endingOf(row, race);

export const isGameOfOne = (race: Api.Race) => race.standings.length === 1 && !isHeat(race);

/** The attributes by which the styles know a player's row. */
export function rowAttributes(
  row: Api.Standing,
  context: RowContext,
  ...moreClasses: (string | false)[]
) {
  const { race, you } = context;
  return {
    "data-player": row.player,
    "data-status": row.status,
    "data-colour": colourOf(row),
    class: classes(
      hasLongName(row) && "long-name",
      row.player === you && "you",
      isAway(row, context) && "away",
      row.stuck && "stuck",
      race.together && "shared",
      row.place === 1 && row.best > 0 && !race.together && !isGameOfOne(race) && "first",
      ...moreClasses,
    ),
  };
}

/** How a game stands, in a word or two. A row's score is its best, so this explains a lower one. */
export function conditionOf(row: Api.Standing, context: RowContext) {
  const { score, best } = row;
  if (isAway(row, context)) return gettext("Away");
  const ending = endingOf(row, context.race);
  if (ending) return ending;
  if (row.stuck) return gettext("Stuck");
  if (score >= best) return "";
  return row.restarts ? gettext("Restarted") : gettext("Back to %(score)s", { score });
}

export const countsOf = ({ stock, hidden }: Api.Standing) =>
  labels(
    gettext("%(cards)s to draw", { cards: stock }),
    gettext("%(cards)s hidden", { cards: hidden }),
  );

/** The four lanes that a phone has room for: the leader's, one's own, and those next to it. */
export function nearest<Row extends { player: string }>(rows: Row[], you: string | null) {
  const own = rows.findIndex(({ player }) => player === you);
  const from = Math.max(1, Math.min(own - 1, rows.length - 3));
  return [...rows.slice(0, 1), ...rows.slice(from, from + 3)];
}

export const Foundations = ({ heights }: { heights: number[] }) =>
  useMemo(() => (
    <span
      class="foundations"
      role="img"
      aria-label={gettext("Cards on the foundations: %(counts)s", {
        counts: commaList(heights.map(String)),
      })}
    >
      {heights.map((height, index) => (
        <span key={index} data-suit={FOUNDATION_SUITS[index]} data-height={height}>
          <b translate={false}>{height > 0 && rankLabel(RANKS[height - 1])}</b>
          <svg viewBox="0 0 100 100" preserveAspectRatio="xMidYMin" aria-hidden="true">
            <path d={SUITS[FOUNDATION_SUITS[index]]} />
          </svg>
        </span>
      ))}
    </span>
  ), [String(heights)]);
