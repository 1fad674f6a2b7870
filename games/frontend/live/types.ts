/** What the socket sends. `Api` has the shapes of the API's schema: `make check` writes them out. */

/** @typedef {Record<string, Api.Board>} Boards */

/**
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {string} now
 * @property {Api.Race} race
 * @property {string | null} you
 * @property {Api.Game | null} game
 * @property {Boards} boards
 * @property {boolean} sees_boards
 * @property {Api.Remark[]} chat
 * @property {Api.Remark[]} earlier_chat
 * @property {boolean} chat_closed
 * @property {string[]} away
 * @property {boolean} sealed
 */

/**
 * @typedef {object} Progress Whole rows and boards until the server has had a `look`, and then parts.
 * @property {"progress" | "changes"} type
 * @property {(Partial<Api.Standing> & {player: string})[]} standings
 * @property {Record<string, import("../table/board.js").Changes>} boards
 * @property {Api.Game} [game]
 */

/** @typedef {{type: "ack", seq: number, game: Api.Game}} Ack */
/** @typedef {{type: "error", code: string, message: string, seq?: number, game?: Api.Game}} Refusal */
/** @typedef {{type: "pong", now: string}} Pong */
/** @typedef {{type: "chat", chat: Api.Remark[], removed: number[]}} Said */
/** @typedef {{type: "earlier_chat", earlier_chat: Api.Remark[]}} SaidEarlier */
/** @typedef {{type: "presence", away: string[]}} Presence */
/** @typedef {Snapshot | Progress | Ack | Refusal | Pong | Said | SaidEarlier | Presence} Message */

export {};
