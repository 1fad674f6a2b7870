/** A round of heats as one race, from the field that the event's socket sends. */

import { useMemo } from "preact/hooks";
import { isHeat } from "@/games/frontend/common/players.ts";
import { Standings } from "@/games/frontend/races/standings.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import type { EventView } from "./state.ts";

/** So many lanes fit beside the table on a desktop. A phone shows the nearest four of them. */
const [LEADERS, NEIGHBOURS] = [3, 2];
const NOBODY: string[] = [];

/** With no card home, most of a hall would be second. */
export const placeSoFar = ({ best, place }: Api.FieldRow) => best > 0 ? place : null;

/** The field tells only a game's best. */
const asStanding = (row: Api.FieldRow) =>
  ({
    ...row,
    place: placeSoFar(row),
    score: row.best,
    foundations: [] as number[],
    stock: 0,
    hidden: 0,
    restarts: 0,
    stuck: false,
  }) as unknown as Api.Standing;

/** Of the round that `race` is a heat of, and only while the socket keeps it up to date. */
export function liveField(race: Api.Race, view: EventView | null) {
  const isLive = view?.connection === "connected" && view.event.races.includes(race.code);
  return isHeat(race) && isLive ? view.event.field : null;
}

/** The leaders, the reader and their neighbours. */
export function aroundYou<Row extends { player: string }>(rows: Row[], you: string | null) {
  const middle = Math.max(rows.findIndex(({ player }) => player === you), LEADERS + NEIGHBOURS);
  return rows.filter((_, index) => index < LEADERS || Math.abs(index - middle) <= NEIGHBOURS);
}

export function useField(race: Api.Race, view: EventView | null) {
  const field = liveField(race, view);
  const rows = useMemo(
    () => field?.standings.map(asStanding) ?? [],
    [field],
  );
  return { field, rows };
}

/** The reader's own runner moves at once, and their place follows. With no field it runs alone. */
export function FieldLanes({ field, rows, ...view }: RaceView & ReturnType<typeof useField>) {
  const { seat } = view.me;
  const shown = aroundYou(rows, view.you)
    .map((row) => row.player === seat?.player ? { ...seat, place: row.place } : row);
  return (
    <Standings
      {...view}
      away={NOBODY}
      rows={field || !seat ? shown : [seat]}
      size={field?.size}
    />
  );
}
