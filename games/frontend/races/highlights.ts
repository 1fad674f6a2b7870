/** What matters in a running race, read from how its standings and boards change. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { LAST_SECONDS } from "../common/format.ts";
import { gamesOf, isOwn, nameOf } from "../common/players.ts";
import { type Clock, elapsedMs } from "../live/clock.ts";
import type { RaceState } from "../live/race.ts";
import { emptyColumns } from "../table/board.ts";
import { aboutPlayer, aboutTeam, aboutYou } from "./highlight-words.ts";

/** `ahead` and `overtaken` are the reader's own changes of lead. `minor` is only for the ticker. */
export type Kind = "won" | "ahead" | "overtaken" | "near" | "minute" | "lead" | "minor";

export interface Highlight {
  id: number;
  kind: Kind;
  text: string;
  /** On the race clock. */
  ms: number;
  player?: string;
}

type State = Pick<RaceState, "race" | "you" | "boards">;

const NEAR = 3;
/** Everyone has the same deal, so the same column would be reported again and again. */
const FRONT_RUNNERS = 3;
const KEPT = 6;
/** A board that comes back into view after more moves than these has nothing new to report. */
const RECENT_MOVES = 8;

export class Highlights {
  /** Newest first. */
  latest: Highlight[] = [];
  #added: Highlight[] = [];
  #lastId = 0;
  #state!: State;
  #rows: Map<string, Api.Standing> | null = null;
  #leader: string | undefined;
  #boards = new Map<string, { board: Api.Board; seq: number }>();
  /** What may come true again in one try, and is reported only once. */
  #reported = new Set<string>();
  #secondsLeft: number | null = null;
  #clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Takes the race's new state, and returns the new highlights. The first state has none. */
  follow(state: State) {
    const { race } = this.#state = state;
    if (race.status !== "running" && race.status !== "finished") return [];
    if (!race.standings.length) return []; // a field that has yet to be heard of
    const [rows, before] = [gamesOf(race), this.#rows];
    this.#rows = new Map(rows.map((row) => [row.player, row]));
    for (const row of rows) {
      const was = before?.get(row.player);
      this.#followBoard(row);
      if (was && was !== row) this.#followGame(row, was, rows);
    }
    const [first, second] = rows;
    // In a large field, the winner may come from among the rows that were left out.
    const isFirstWin = first.status === "won" && before && !before.has(first.player) &&
      ![...before.values()].some(({ status }) => status === "won");
    if (isFirstWin) this.#add("won", this.#wordsAbout(first).won(), first.player);
    if (!before && second && first.best) this.#startTickerWith(first);
    // Being sooner to an ace that goes home by itself is no real lead.
    if (second && first.best > second.best && first.player !== this.#leader) {
      if (before && first.status !== "won") this.#reportLead(first);
      this.#leader = first.player;
    }
    return this.#added.splice(0);
  }

  /** Takes the seconds left, and returns the new highlights. A win says itself that it cut them. */
  tick(secondsLeft: number | null) {
    const lastMinuteBegins = secondsLeft === LAST_SECONDS && this.#secondsLeft === secondsLeft + 1;
    if (lastMinuteBegins && this.latest[0]?.kind !== "won") {
      this.#add("minute", gettext("One minute left."));
    }
    this.#secondsLeft = secondsLeft;
    return this.#added.splice(0);
  }

  /** For a page that is opened in mid-race. */
  #startTickerWith(leader: Api.Standing) {
    const { player, status, best, best_ms: ms } = leader;
    const name = nameOf(leader);
    const text = status === "won"
      ? aboutPlayer(name).won()
      : gettext("%(name)s leads, with %(best)s.", { name, best });
    this.latest = [{ id: ++this.#lastId, kind: "minor", text, ms, player }];
  }

  #reportLead(leader: Api.Standing) {
    const { player, best } = leader;
    const { you } = this.#state;
    const name = nameOf(leader);
    if (player === you) {
      this.#add("ahead", gettext("You take the lead, with %(best)s.", { best }), player);
    } else if (you !== null && this.#leader === you) {
      const text = gettext("%(name)s takes the lead from you, with %(best)s.", { name, best });
      this.#add("overtaken", text, player);
    } else {
      this.#add("lead", gettext("%(name)s takes the lead, with %(best)s.", { name, best }), player);
    }
  }

  #followGame(row: Api.Standing, was: Api.Standing, rows: Api.Standing[]) {
    const { player, status, best } = row;
    const words = this.#wordsAbout(row);
    const toGo = this.#state.race.target - row.score;
    if (row.restarts > was.restarts) this.#add("minor", words.restarted(), player);
    if (status === "playing") {
      if (row.stuck && !was.stuck && this.#isNew(row, "stuck")) {
        this.#add("minor", words.stuck(best), player);
      }
      const closesIn = toGo <= NEAR && row.score > was.score && rows[0].status !== "won";
      if (closesIn && this.#isNew(row, "near")) this.#add("near", words.near(toGo), player);
    } else if (was.status === "playing" && status === "won") {
      if (row.place === 1) this.#add("won", words.won(), player);
      else this.#add("minor", words.finished(row.place), player);
    } else if (was.status === "playing" && (status === "resigned" || status === "lost")) {
      this.#add("minor", words.stopped(best), player);
    }
  }

  #followBoard(row: Api.Standing) {
    const { boards } = this.#state;
    const before = this.#boards.get(row.player);
    if (!Object.hasOwn(boards, row.player) || boards[row.player] === before?.board) return;
    const board = boards[row.player];
    this.#boards.set(row.player, { board, seq: row.seq });
    const empty = emptyColumns(board);
    const hasJustEmptied = this.#isNew(row, `${empty} empty`) && before &&
      empty > emptyColumns(before.board) && row.seq - before.seq <= RECENT_MOVES;
    if (hasJustEmptied && Number(row.place) <= FRONT_RUNNERS) {
      this.#add("minor", this.#wordsAbout(row).emptied(), row.player);
    }
  }

  #isNew({ player, restarts }: Api.Standing, what: string) {
    const { size } = this.#reported;
    return this.#reported.add(`${player} ${restarts} ${what}`).size > size;
  }

  #wordsAbout(row: Api.Standing) {
    const { race, you } = this.#state;
    if (isOwn(row, race, you)) return aboutYou;
    return race.together && race.standings.length > 1 ? aboutTeam : aboutPlayer(nameOf(row));
  }

  #add(kind: Kind, text: string, player?: string) {
    const ms = Math.max(0, elapsedMs(this.#state.race, this.#clock));
    const highlight = { id: ++this.#lastId, kind, text, ms, player };
    this.latest = [highlight, ...this.latest].slice(0, KEPT);
    this.#added.push(highlight);
  }
}
