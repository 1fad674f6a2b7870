import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Marks, type Pointers, Table } from "./table.ts";

interface CardTableProps extends HTMLAttributes<HTMLDivElement> {
  board: Api.Board;
  marks?: Marks;
  pointers?: Pointers | null;
  stockLeft?: boolean;
  /** Whether the first board is seen to be dealt. */
  deals?: boolean;
  /** For a table that is played at. Gets it once it is made, to listen for gestures on it. */
  onTable?(table: Table): void;
}

/**
 * Draws a board with a `Table`, which owns the element's piles and cards, and adds classes to it.
 * So `class` must not change.
 */
export function CardTable(props: CardTableProps) {
  const { board, marks, pointers = null, stockLeft = false, deals, onTable, ...attributes } = props;
  const element = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null!);
  useLayoutEffect(() => {
    table.current = new Table(element.current!);
    table.current.played = Boolean(onTable);
    table.current.deals = Boolean(deals);
    onTable?.(table.current);
    return () => table.current.destroy();
  }, []);
  useLayoutEffect(() => {
    table.current.stockLeft = stockLeft;
    table.current.show(board, marks);
    table.current.point(pointers);
  }, [board, marks, pointers, stockLeft]);
  return <div {...attributes} ref={element} />;
}
