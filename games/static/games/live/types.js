/** What the server sends, as far as the pages read it. Times are ISO 8601 text. */

/** @typedef {import("../table/board.js").Board} Board */

/**
 * @typedef {object} Game
 * @property {number} seq
 * @property {string} status
 * @property {string[]} legal
 * @property {Board} board
 */

/**
 * @typedef {object} Standing
 * @property {string} player
 * @property {string} name
 * @property {string} kind
 * @property {string} status
 * @property {boolean} ready
 * @property {number | null} place
 * @property {number} seq
 * @property {number} score
 * @property {number} best
 * @property {number} best_ms
 * @property {number[]} foundations
 */

/**
 * @typedef {object} Race
 * @property {string} code
 * @property {string} url
 * @property {string} host
 * @property {"lobby" | "countdown" | "running" | "finished" | "cancelled"} status
 * @property {string} variant
 * @property {boolean} worry_back
 * @property {string} undo
 * @property {string} watch
 * @property {number} seats
 * @property {number | null} time_limit
 * @property {string | null} seed
 * @property {boolean} seed_chosen
 * @property {string | null} commitment
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {Standing[]} standings
 */

/** @typedef {Record<string, Board>} Boards */

/**
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {string} now
 * @property {Race} race
 * @property {string | null} you
 * @property {Game | null} game
 * @property {Boards} boards
 */

/** @typedef {{type: "progress", standings: Standing[], boards?: Boards, game?: Game}} Progress */
/** @typedef {{type: "ack", seq: number, game: Game}} Ack */
/** @typedef {{type: "error", code: string, message: string, seq?: number, game?: Game}} Refusal */
/** @typedef {{type: "pong", now: string}} Pong */
/** @typedef {Snapshot | Progress | Ack | Refusal | Pong} Message */

export {};
