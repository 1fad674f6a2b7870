/** All boards played again on one clock. It opens at the finish. */

import { fill, find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { clockAt } from "../../common/format.ts";
import { gamesOf, isOwn, nameOf } from "../../common/players.ts";
import { request } from "../../live/api.ts";
import { offerPractice } from "@/games/features/reviews/frontend/practice.ts";
import { grownPile } from "../../table/board.ts";
import { Boards } from "../watch/boards.ts";
import { Following } from "../watch/following.ts";
import { captionOf } from "./captions.ts";
import { Chart } from "./chart.ts";
import { Compare } from "./compare.ts";
import { Timeline } from "./timeline.ts";
import type { LiveRace } from "../../live/race.ts";
import type { RaceSteps } from "./timeline.ts";

/** A game with no clock may have lain still for days. */
const LONGEST_PAUSE_MS = 3000;

export async function showReplay(root: HTMLElement, live: LiveRace): Promise<Replay | undefined> {
  const { code, standings, together } = live.race;
  if (!standings.some(({ seq }) => seq)) return void (root.dataset.state = "empty");
  const { answer }: { answer?: RaceSteps } = await request("GET", `races/${code}/replay/`);
  if (answer && together) await addMovers(answer, code);
  root.dataset.state = answer ? "ready" : "failed";
  return answer && new Replay(root, live, answer);
}

/** Only the record tells who moved. */
async function addMovers(log: RaceSteps, code: string): Promise<void> {
  const { answer }: {
    answer?: { games: { player: string; moves: [number, string, string][] }[] };
  } = await request("GET", `races/${code}/record/`);
  for (const { player, moves } of answer?.games ?? []) {
    log.games[player].forEach((step, index) => step.by = moves[index][2]);
  }
}

export class Replay {
  #ms = 0;
  #frame = 0;
  /** How many of the race's moves the boards show. */
  #made = -1;
  /** The race, or two of its games. */
  #timeline;
  /** By player, the pile that is ringed. */
  #ringed: Record<string, string | undefined> = {};
  #compare;
  #live;
  #race;
  #log;
  #root;
  #boards;
  #following;
  #followed: string | undefined;
  #chart;
  #scrubber;
  #speed;
  #toggle;
  #now;
  #caption;
  #practice;
  #people;

  constructor(root: HTMLElement, live: LiveRace, log: RaceSteps) {
    this.#root = root;
    this.#log = log;
    this.#live = live;
    this.#timeline = this.#race = new Timeline(log, gamesOf(live.race));
    this.#boards = new Boards(find(".boards", root), live, (_, { player }) => {
      const pile = this.#ringed[player];
      return pile ? [pile] : [];
    });
    this.#compare = new Compare(find(".compare", root), this, gamesOf(live.race), live.you);
    this.#following = new Following(root, this.#boards, () => this.#draw());
    this.#chart = new Chart(find(".chart", root), this.#race, live);
    this.#scrubber = (find("[type=range]", root)) as HTMLInputElement;
    this.#speed = (find(".speed", root)) as HTMLSelectElement;
    this.#toggle = find(".toggle", root);
    this.#now = find(".now", root);
    this.#caption = find(".caption", root);
    this.#practice = find(".onward-from", root);
    this.#people = live.race.standings;

    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber * 100));
    this.#toggle.addEventListener("click", () => this.#frame ? this.#pause() : this.#play());
    for (const button of findAll("[data-step]", root)) {
      button.addEventListener("click", () => {
        const way = button.dataset.step === "1" ? "next" : "previous";
        const made = this.#timeline[way](this.#made, this.#followed);
        this.#pause();
        if (made !== this.#made) this.jump(made);
      });
    }
    this.#switchTo(this.#race);
  }

  /** @param race As it is now: a game may have been voided. */
  restate(race: Api.Race) {
    const made = this.#made;
    this.#race.restate(gamesOf(race));
    this.#timeline.restate(gamesOf(race));
    this.#made = -1;
    this.#show(this.#ms, made);
  }

  get made() {
    return this.#made;
  }

  jump(made: number) {
    this.#pause();
    this.#made = -1;
    this.#show(this.#timeline.timeOf(made), made);
  }

  boardOf(player: string, seq: number): Api.Board {
    return this.#race.gameOf(player).moments[seq].board;
  }

  /** @param players Whose games alone are shown. Null for all again. */
  compare(players: string[] | null) {
    const rows = players?.flatMap((player) => this.#people.filter((row) => row.player === player));
    const pair = rows ? new Timeline(this.#log, rows) : null;
    this.#switchTo(pair ?? this.#race);
    return pair;
  }

  /** @param seqs Each game shows the move after so many. The clock is the first one's. */
  showNextMoves(seqs: number[]) {
    const games = this.#timeline.games.map(({ row, moments }, index) => {
      const [before, after = before] = moments.slice(seqs[index]);
      return { ...row, ...after, status: "playing", ringed: grownPile(before.board, after.board) };
    });
    this.jump(games[0].made);
    this.#ringed = Object.fromEntries(games.map(({ player, ringed }) => [player, ringed]));
    this.#boards.show(
      games as Api.Standing[],
      Object.fromEntries(games.map(({ player, board }) => [player, board])),
    );
    this.#offerPractice(games[0].player, seqs[0]);
  }

  #switchTo(timeline: Timeline) {
    this.#pause();
    this.#root.classList.toggle("comparing", timeline !== this.#race);
    this.#timeline = timeline;
    this.#made = -1;
    this.#scrubber.max = String(Math.ceil(timeline.end / 100));
    this.#following.stop();
    this.seek(timeline.end);
  }

  /** @param to Milliseconds on the race clock. */
  seek(to: number) {
    const ms = Math.min(to, this.#timeline.end);
    this.#show(ms, this.#timeline.madeBy(ms));
  }

  #show(ms: number, made: number) {
    const moved = made !== this.#made;
    [this.#ms, this.#made] = [ms, made];
    if (this.#isOver || !this.#frame) this.#pause();
    const [now, total] = [ms, this.#timeline.end].map(clockAt);
    write(this.#now, `${now} / ${total}`);
    this.#scrubber.valueAsNumber = Math.ceil(ms / 100);
    this.#scrubber.ariaValueText = now;
    this.#chart.point(ms);

    if (moved) this.#draw();
  }

  #draw() {
    const { rows, boards } = this.#timeline.at(this.#made);
    this.#following.offer(rows);
    const followed = this.#followed = this.#following.among(rows);
    // At a replay's speed, boards that changed places with the lead could not be followed by eye.
    const shown = rows.filter(({ player }) => !followed || player === followed);
    const rowOf = new Map(shown.map((row) => [row.player, row]));
    const asTheyEnded = this.#timeline.games.flatMap(({ row }) => rowOf.get(row.player) ?? []);
    this.#ringed = {};
    this.#boards.show(asTheyEnded, boards);
    this.#nameTheMove();
    this.#compare.forget();
    const { player } = asTheyEnded.find((row) => isOwn(row, this.#live)) ?? asTheyEnded[0];
    this.#offerPractice(player, this.#timeline.lastMove(this.#made, player)?.seq ?? 0);
  }

  /** A game that was won is offered a move short. */
  #offerPractice(player: string, seq: number) {
    const { row, moments } = this.#race.gameOf(player);
    if (moments[seq].score >= this.#live.race.target) seq -= 1;
    const whose = isOwn(row, this.#live) ? "Your" : `${nameOf(row)}’s`;
    offerPractice(this.#practice, { player, seq });
    const when = seq === row.seq
      ? "as it ended. Step back for an earlier position"
      : `after move ${seq}`;
    fill(this.#practice, { position: `${whose} game, ${seq ? when : "as dealt"}.` });
  }

  #nameTheMove() {
    const last = this.#timeline.lastMove(this.#made, this.#followed);
    if (!last) return fill(this.#caption, { maker: "", move: "As dealt", number: "" });
    const { game, seq } = last;
    const maker = this.#people.find(({ player }) => player === game.steps[seq - 1].by) ?? game.row;
    fill(this.#caption, {
      maker: nameOf(maker),
      move: `: ${captionOf(game, seq)}`,
      number: `Move ${seq} of ${game.steps.length}`,
    });
  }

  get #isOver() {
    return this.#made === this.#timeline.length;
  }

  #play() {
    if (this.#isOver) this.#show(0, 0);
    this.#caption.ariaLive = "off"; // a screen reader could not keep up
    write(this.#toggle, "Pause");
    let then = performance.now();
    const advance = () => {
      this.#frame = requestAnimationFrame(advance);
      const [now, speed] = [performance.now(), Number(this.#speed.value)];
      const soonest = this.#timeline.timeOf(this.#made + 1) - LONGEST_PAUSE_MS * speed;
      this.seek(Math.max(this.#ms + (now - then) * speed, soonest));
      then = now;
    };
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#caption.ariaLive = "polite";
    write(this.#toggle, this.#isOver ? "Replay" : "Play");
  }
}
