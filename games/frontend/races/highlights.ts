/** What matters in a running race, read from how its standings and boards change. */

import { count, LAST_SECONDS, ordinal } from "../common/format.ts";
import { gamesOf, nameOf } from "../common/players.ts";
import { elapsedMs } from "../live/clock.ts";
import type { Boards } from "../live/types.ts";

export type Kind = "won" | "ahead" | "overtaken" | "near" | "minute" | "lead" | "aside";

export interface Highlight {
  id: number;
  /** `ahead` and `overtaken` are the reader's own changes of lead. */
  kind: Kind;
  text: string;
  /** On the race clock. */
  ms: number;
  player?: string;
}

/** All that highlights are read from. */
export interface Sight {
  race: Api.Race;
  you: string | null;
  boards: Boards;
  clock: { now: number };
}

const NEAR = 3;
/** Everyone has the same deal, so the same column would be told of again and again. */
const FRONT_RUNNERS = 3;
const KEPT = 6;
/** A board that comes back into sight after more moves than these has old news. */
const RECENT_MOVES = 8;

export class Highlights {
  /** Newest first. */
  latest: Highlight[] = [];
  #made = 0;
  #rows: Map<string, Api.Standing> | null = null;
  #leader: string | undefined;
  #boards: Map<string, { board: Api.Board; seq: number }> = new Map();
  /** What may come true again in one try, and is told only once. */
  #told = new Set();
  #left: number | null = null;
  #live;
  #tell;

  constructor(live: Sight, tell: (highlight: Highlight) => void) {
    this.#live = live;
    this.#tell = tell;
  }

  /** To be called after each change. Whatever was so at the first call is no news. */
  follow() {
    const { race } = this.#live;
    if (race.status !== "running" && race.status !== "finished") return;
    const [rows, before] = [gamesOf(race), this.#rows];
    this.#rows = new Map(rows.map((row) => [row.player, row]));
    for (const row of rows) {
      const was = before?.get(row.player);
      this.#followBoard(row);
      if (was && was !== row) this.#followGame(row, was, rows);
    }
    const [first, second] = rows;
    if (!before && second && first.best) this.#recall(first);
    // Being sooner to an ace that goes home by itself is no lead to speak of.
    if (!second || first.best <= second.best || first.player === this.#leader) return;
    if (before && first.status !== "won") this.#tellLead(first);
    this.#leader = first.player;
  }

  /**
   * @param left Whole seconds. If a win has cut them short, that says so itself.
   * @returns Whether there is a new highlight.
   */
  tick(left: number | null): boolean {
    const begins = left === LAST_SECONDS && this.#left === left + 1 &&
      this.#live.race.status === "running" && this.latest[0]?.kind !== "won";
    if (begins) this.#add("minute", "One minute left.");
    this.#left = left;
    return begins;
  }

  /** @param leader For the ticker of a page that is opened in mid-race. */
  #recall(leader: Api.Standing) {
    const { player, status, best, best_ms: ms } = leader;
    const text = `${nameOf(leader)} ${status === "won" ? "has won" : `leads, with ${best}`}.`;
    this.latest = [{ id: ++this.#made, kind: "aside", text, ms, player }];
  }

  #tellLead(leader: Api.Standing) {
    const { you } = this.#live;
    const lost = you !== null && this.#leader === you;
    const kind = leader.player === you ? "ahead" : lost ? "overtaken" : "lead";
    const lead = `the lead${lost ? " from you" : ""}, with ${leader.best}.`;
    this.#about(leader, kind, ["take", "takes"], lead);
  }

  #followGame(row: Api.Standing, was: Api.Standing, rows: Api.Standing[]) {
    const toGo = this.#live.race.target - row.score;
    if (row.restarts > was.restarts) this.#about(row, "aside", ["start", "starts"], "over.");
    if (row.status === "playing") {
      if (row.stuck && !was.stuck && this.#isNew(row, "stuck")) {
        this.#about(row, "aside", ["are", "is"], `stuck at ${row.best}.`);
      }
      const closesIn = toGo <= NEAR && row.score > was.score && rows[0].status !== "won";
      if (closesIn && this.#isNew(row, "near")) {
        this.#about(row, "near", ["are", "is"], `${count(toGo, "card")} from the line.`);
      }
    } else if (was.status === "playing" && row.status === "won") {
      if (row.place === 1) this.#about(row, "won", ["have", "has"], "won.");
      else this.#about(row, "aside", ["finish", "finishes"], `${ordinal(row.place)}.`);
    } else if (was.status === "playing" && ["resigned", "lost"].includes(row.status)) {
      this.#about(row, "aside", ["stop", "stops"], `at ${row.best}.`);
    }
  }

  #followBoard(row: Api.Standing) {
    const { boards } = this.#live;
    const before = this.#boards.get(row.player);
    if (!Object.hasOwn(boards, row.player) || boards[row.player] === before?.board) return;
    const board = boards[row.player];
    this.#boards.set(row.player, { board, seq: row.seq });
    const empty = emptyColumns(board);
    const isNews = this.#isNew(row, `${empty} empty`) && before &&
      empty > emptyColumns(before.board) && row.seq - before.seq <= RECENT_MOVES;
    if (isNews && Number(row.place) <= FRONT_RUNNERS) {
      this.#about(row, "aside", ["empty", "empties"], "a column.");
    }
  }

  #isNew({ player, restarts }: Api.Standing, what: string): boolean {
    const { size } = this.#told;
    return this.#told.add(`${player} ${restarts} ${what}`).size > size;
  }

  #about(row: Api.Standing, kind: Kind, [yours, theirs]: [string, string], rest: string) {
    const { you, race } = this.#live;
    const team = race.together && race.standings.length > 1;
    const isYou = race.together ? you !== null : row.player === you;
    const who = isYou ? `You ${yours}` : `${team ? "The team" : nameOf(row)} ${theirs}`;
    this.#add(kind, `${who} ${rest}`, row.player);
  }

  #add(kind: Kind, text: string, player?: string) {
    const ms = Math.max(0, elapsedMs(this.#live));
    const highlight = { id: ++this.#made, kind, text, ms, player };
    this.latest = [highlight, ...this.latest].slice(0, KEPT);
    this.#tell(highlight);
  }
}

const emptyColumns = ({ columns }: Api.Board) =>
  columns.filter(({ cards }) => !cards.length).length;
