/** The sockets' frames. `Api` has the shapes of the API's schema: `make check` writes them out. */

import type { Changes } from "../table/board.ts";

export type Boards = Record<string, Api.Board>;

export interface Snapshot {
  type: "snapshot";
  now: string;
  race: Api.Race;
  you: string | null;
  game: Api.Game | null;
  boards: Boards;
  sees_boards: boolean;
  chat: Api.Remark[];
  earlier_chat: Api.Remark[];
  chat_closed: boolean;
  away: string[];
  sealed: boolean;
}

/** Whole rows and boards until the server has had a `look`, and then parts. */
export interface Progress {
  type: "progress" | "changes";
  /** Only at the start of a heat or a final. */
  race?: Pick<Api.Race, "status">;
  standings: (Partial<Api.Standing> & { player: string })[];
  boards: Record<string, Changes>;
  game?: Api.Game;
}

export type ChatFrame = { type: "chat"; chat: Api.Remark[]; removed: number[] };

/** A message that comes again has changed, and replaces the one with its id. */
export function withChat(messages: Api.Remark[], { chat, removed }: ChatFrame) {
  const gone = new Set([...removed, ...chat.map(({ id }) => id)]);
  return [...messages.filter(({ id }) => !gone.has(id)), ...chat];
}

export type Row = { player: string };

/** A row that comes again replaces its player's, and a new one goes last. */
export const withRows = (rows: Row[], changed: Row[]) => [
  ...new Map([...rows, ...changed].map((row) => [row.player, row])).values(),
];

export type Ack = { type: "ack"; seq: number; game: Api.Game };
export type Refusal = {
  type: "error";
  code: string;
  message: string;
  seq?: number;
  game?: Api.Game;
};

/** What a race's socket sends, besides the `pong` that `Link` takes. */
export type RaceFrame =
  | Snapshot
  | Progress
  | Ack
  | Refusal
  | ChatFrame
  | { type: "earlier_chat"; earlier_chat: Api.Remark[] }
  | { type: "presence"; away: string[] };

/** What the socket of an event or an inbox sends. */
export type FeedFrame<Fields> =
  | { type: "snapshot"; now: string } & Fields
  | { type: "changes"; rows?: Record<string, Row[]> } & Partial<Fields>
  | ChatFrame
  | Refusal;

/** What a page sends. */
export type ClientFrame =
  | { type: "ping" | "sync" }
  | { type: "look"; players: string[] }
  | { type: "move"; seq: number; move: string }
  | { type: "moves"; seq: number; moves: string[] }
  | { type: "resign"; seq: number };
