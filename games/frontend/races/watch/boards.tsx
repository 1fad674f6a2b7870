/** Boards in a grid, live or in a replay. */

import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { placeName } from "../../common/format.ts";
import { Name } from "../../common/name.tsx";
import { keyOf } from "../../common/players.ts";
import { CardTable } from "../../table/card-table.tsx";
import { conditionOf, rowAttributes, type RowContext } from "../rows.tsx";

/** Of more boards than these, only those in view are drawn. */
const FEW = 8;

/** The players, sorted, whose boards in `area` are to be drawn. `apart` has a list of their own. */
export function useDrawnPlayers(
  area: RefObject<HTMLElement | null>,
  rows: Api.Standing[],
  apart?: string,
) {
  const players = rows.map(keyOf).sort();
  const [inView, setInView] = useState<Record<string, boolean>>({});
  useLayoutEffect(() => {
    if (players.length <= FEW) return;
    const observer = new IntersectionObserver((entries) => {
      const changes = entries
        .map(({ target, isIntersecting }) => [target.getAttribute("data-player"), isIntersecting]);
      setInView((before) => ({ ...before, ...Object.fromEntries(changes) }));
    }, { rootMargin: "100px" });
    for (const item of area.current!.querySelectorAll(".boards > li")) observer.observe(item);
    return () => observer.disconnect();
  }, [String(players), apart]);
  return players.length <= FEW ? players : players.filter((player) => inView[player] === true);
}

/** A ring round the top card of a pile. The table is drawn again only when that changes. */
export const useRing = (pile?: string) =>
  useMemo(() => ({ held: null, targets: pile ? [pile] : [] }), [pile]);

interface BoardItemProps {
  row: Api.Standing;
  context: RowContext;
  /** Absent if it is not to be drawn. */
  board?: Api.Board;
  /** The pile whose top card gets a ring. */
  ringed?: string;
  onFollow?(player: string): void;
  children?: ComponentChildren;
}

export function BoardItem({ row, context, board, ringed, onFollow, children }: BoardItemProps) {
  const marks = useRing(ringed);
  return (
    <li {...rowAttributes(row, context)}>
      <h3>
        <button
          class="follow"
          title={gettext("Follow this board, or stop following it")}
          onClick={() => onFollow?.(row.player)}
        >
          <span class="place">{placeName(row.place)}</span> <Name of={row} />{" "}
          <small class="condition">{conditionOf(row, context)}</small>{" "}
          <b class="score">{formatNumber(row.best)}</b>
        </button>
      </h3>
      {board
        ? (
          <CardTable
            class="board"
            board={board}
            marks={marks}
          />
        )
        : <div class="board" />}
      {children}
    </li>
  );
}
