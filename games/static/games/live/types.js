/** What the server sends, as far as the pages read it. Times are ISO 8601 text. */

/** @typedef {import("../table/board.js").Board} Board */

/**
 * @typedef {object} Game
 * @property {number} seq
 * @property {string} status
 * @property {string[]} legal
 * @property {Board} board
 * @property {Offers} offers
 * @property {{move: string, player: string}} [last] On a shared board.
 */

/**
 * @typedef {object} Offers
 * @property {Record<string, string[]>} [shifts]
 * @property {string[]} [undo]
 * @property {string[]} [autoplay]
 * @property {string[]} [finish]
 * @property {"final" | "unless_undone"} [dead_end]
 */

/**
 * @typedef {object} Standing
 * @property {string} player
 * @property {string} name
 * @property {string} [mark] Tells namesakes apart.
 * @property {string} kind
 * @property {string} status
 * @property {boolean} ready
 * @property {number | null} place
 * @property {number} seq
 * @property {number} score
 * @property {number} best
 * @property {number} best_ms
 * @property {number[]} foundations
 * @property {boolean} hinted
 * @property {string[]} records
 * @property {{before: number, after: number} | null} rating
 */

/**
 * @typedef {object} Race
 * @property {string} code
 * @property {string} url
 * @property {string} host
 * @property {string | null} owner
 * @property {"lobby" | "countdown" | "running" | "finished" | "cancelled"} status
 * @property {string} variant
 * @property {boolean} worry_back
 * @property {string} undo
 * @property {string} watch
 * @property {number} seats
 * @property {number | null} time_limit
 * @property {number} countdown
 * @property {boolean} listed
 * @property {boolean} winnable
 * @property {string | null} grade
 * @property {boolean} rated
 * @property {boolean} together
 * @property {string | null} deal_grade
 * @property {number} deals_tried
 * @property {string | null} daily
 * @property {string | null} seed
 * @property {boolean} seed_chosen
 * @property {string | null} commitment
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {Standing[]} standings
 * @property {string | null} rematch
 * @property {Person[]} queue
 * @property {Person[]} awaited
 * @property {Person[]} muted
 * @property {Person[]} kept_out
 * @property {Person | null} seed_chosen_by
 * @property {string | null} stopped_by
 */

/** @typedef {{player: string, name: string, mark?: string}} Person */
/** @typedef {Person & {id: number, text: string, aside: boolean}} Remark */

/** @typedef {Person & {kind: string, place: number, points: number}} Total */

/**
 * @typedef {object} Chain
 * @property {{code: string | null, status: string}[]} races
 * @property {(Total & {by_race: (number | null)[]})[]} standings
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
 * @property {Remark[]} chat
 * @property {Remark[]} earlier_chat
 * @property {string[]} away
 * @property {boolean} sealed
 */

/** @typedef {{type: "progress", standings: Standing[], boards?: Boards, game?: Game}} Progress */
/** @typedef {{type: "ack", seq: number, game: Game}} Ack */
/** @typedef {{type: "error", code: string, message: string, seq?: number, game?: Game}} Refusal */
/** @typedef {{type: "pong", now: string}} Pong */
/** @typedef {{type: "chat", chat: Remark[], removed: number[]}} Said */
/** @typedef {{type: "earlier_chat", earlier_chat: Remark[]}} SaidEarlier */
/** @typedef {{type: "presence", away: string[]}} Presence */
/** @typedef {Snapshot | Progress | Ack | Refusal | Pong | Said | SaidEarlier | Presence} Message */

export {};
