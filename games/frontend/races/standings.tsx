/** The track: a lane for each player, by place, with a runner at their best. */

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { placeAmong, placeName, resultOf } from "../common/format.ts";
import { BareName, Name } from "../common/name.tsx";
import { keyOf } from "../common/players.ts";
import { reducedMotion } from "../table/cards.ts";
import { describeMove } from "../table/words.ts";
import { GLIDE, Lane } from "./lane.tsx";
import {
  conditionOf,
  countsOf,
  Foundations,
  isGameOfOne,
  nearest,
  rowAttributes,
  type RowContext,
} from "./rows.tsx";
import type { RaceView } from "./view.ts";

/** No player has this key. */
const SHARED_BOARD = { player: "*", name: gettext("Shared board"), mark: "" };
/** Further down, a lane is seldom in view, and just jumps. */
const GLIDING_ROWS = 16;

interface StandingsProps extends RaceView {
  /** Those to show, if not all of the race's. */
  rows?: Api.Standing[];
  /** How many race in all, if that is more than the rows. */
  size?: number;
}

export function Standings({ rows: shown, size, ...view }: StandingsProps) {
  const { race, you, game } = view;
  const rows = shown ?? race.standings;
  const near = nearest(rows, you);
  const gliding = reducedMotion.matches ? [] : [...rows.slice(0, GLIDING_ROWS), ...near];
  const list = useRef<HTMLOListElement>(null);
  useGlideOnReorder(list, rows.map(keyOf).join(" "), gliding.map(keyOf));

  return (
    <ol ref={list} id="standings" class="standings" aria-label={gettext("Standings")} tabIndex={0}>
      {race.together && rows.length > 0 && (
        <Standing
          row={{ ...rows[0], ...SHARED_BOARD }}
          context={view}
          glides={gliding.length > 0}
        />
      )}
      {rows.map((row) =>
        race.together
          ? <Partner key={row.player} row={row} context={view} lastMove={game?.last} />
          : (
            <Standing
              key={row.player}
              row={row}
              context={view}
              size={row.player === you ? size : undefined}
              isFar={!near.includes(row)}
              glides={gliding.includes(row)}
            />
          )
      )}
    </ol>
  );
}

interface RowProps {
  row: Api.Standing;
  context: RowContext;
}

/** A frame changes few of up to 64 rows, so each is rendered again only when it has changed. */
function Standing(
  { row, context, size, isFar = false, glides }: RowProps & {
    size?: number;
    isFar?: boolean;
    glides: boolean;
  },
) {
  const { race, you, away } = context;
  const isAlone = isGameOfOne(race);
  // Nobody leads until a card is home.
  const place = row.place === 1 && !row.best ? null : row.place;
  return useMemo(() => (
    <li {...rowAttributes(row, context, isFar && "far")}>
      <span class="place">
        {size && place ? placeAmong(place, size) : !isAlone && placeName(place)}
      </span>{" "}
      <span class="who">
        <BareName of={row} />
      </span>{" "}
      <Lane
        best={row.best}
        score={row.score}
        target={race.target}
        of={race.together ? undefined : row}
        glides={glides}
      >
        <small class="condition">
          {row.status === "won" ? resultOf(row) : conditionOf(row, context)}
        </small>
      </Lane>
      <Foundations heights={row.foundations} />
      <span class="counts">{countsOf(row)}</span>
    </li>
  ), [row, you, away, size, isFar, isAlone, glides]);
}

/** One of the players at a shared board. */
function Partner({ row, context, lastMove }: RowProps & { lastMove?: Api.LastMove }) {
  const hasJustMoved = lastMove?.player === row.player && !context.away.includes(row.player);
  return (
    <li {...rowAttributes(row, context, "partner")}>
      <span class="who">
        <Name of={row} />{" "}
        <small class="condition">
          {hasJustMoved ? describeMove(lastMove.move) : conditionOf(row, context)}
        </small>
      </span>
    </li>
  );
}

/** Slides the rows of the `gliding` players from where they were, whenever `order` changes. */
function useGlideOnReorder(list: RefObject<HTMLElement | null>, order: string, gliding: string[]) {
  // Measured while rendering, which is the last moment before the rows move.
  const topsBefore = useMemo(() => {
    const rows = [...list.current?.children ?? []] as HTMLElement[];
    const visible = rows.filter((row) => gliding.includes(row.dataset.player!) && row.offsetParent);
    return visible.map((row) => ({ row, top: row.offsetTop }));
  }, [order]);

  useLayoutEffect(() => {
    const shifts = topsBefore.map(({ row, top }) => ({ row, by: top - row.offsetTop }));
    for (const { row, by } of shifts) {
      if (by) row.animate({ transform: [`translateY(${by}px)`, "none"] }, GLIDE);
    }
  }, [topsBefore]);
}
