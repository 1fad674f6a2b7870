/** What the socket sends. `Api` has the shapes of the API's schema: `make check` writes them out. */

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
  standings: (Partial<Api.Standing> & { player: string })[];
  boards: Record<string, Changes>;
  game?: Api.Game;
}

export type Ack = { type: "ack"; seq: number; game: Api.Game };
export type Refusal = {
  type: "error";
  code: string;
  message: string;
  seq?: number;
  game?: Api.Game;
};
export type Pong = { type: "pong"; now: string };
export type Said = { type: "chat"; chat: Api.Remark[]; removed: number[] };
export type SaidEarlier = { type: "earlier_chat"; earlier_chat: Api.Remark[] };
export type Presence = { type: "presence"; away: string[] };
export type Message = Snapshot | Progress | Ack | Refusal | Pong | Said | SaidEarlier | Presence;
