/** All boards played again on one clock. It opens at the finish. */

import { request } from "../live/api.js";
import { Boards } from "../race/boards.js";
import { find, findAll, write } from "../race/dom.js";
import { clockFace } from "../race/format.js";
import { gamesOf } from "../race/players.js";
import { Chart } from "./chart.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */
/** @typedef {import("./timeline.js").Log} Log */

/** A game with no clock may have lain still for days. */
const LONGEST_PAUSE_MS = 3000;
/** A winning line has no times, so its moves are spaced evenly. */
const LINE_STEP_MS = 2400;

/** @type {(root: HTMLElement, live: LiveRace) => Promise<Replay | undefined>} */
export async function showReplay(root, live) {
  const { code, standings } = live.race;
  if (!standings.some(({ seq }) => seq)) return void (root.dataset.state = "empty");
  /** @type {{answer?: Log}} */
  const { answer } = await request("GET", `races/${code}/replay/`);
  root.dataset.state = answer ? "ready" : "failed";
  return answer && new Replay(root, live, answer);
}

export class Replay {
  #ms = 0;
  #frame = 0;
  /** The time of the last move that the boards show. */
  #drawn = -1;
  /** The race, or else a winning line. */
  #timeline;
  #race;
  #log;
  #root;
  #detour;
  #boards;
  #chart;
  #scrubber;
  #speed;
  #toggle;
  #now;

  /**
   * @param {HTMLElement} root
   * @param {LiveRace} live
   * @param {Log} log
   */
  constructor(root, live, log) {
    this.#root = root;
    this.#log = log;
    this.#timeline = this.#race = new Timeline(log, gamesOf(live.race));
    this.#detour = find(".detour", root);
    this.#boards = new Boards(root, live);
    this.#chart = new Chart(find(".chart", root), this.#race, live.you);
    this.#scrubber = /** @type {HTMLInputElement} */ (find("[type=range]", root));
    this.#speed = /** @type {HTMLSelectElement} */ (find(".speed", root));
    this.#toggle = find(".toggle", root);
    this.#now = find(".now", root);

    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber * 100));
    this.#toggle.addEventListener("click", () => this.#frame ? this.#pause() : this.#play());
    for (const button of findAll("[data-step]", root)) {
      button.addEventListener("click", () => {
        const timeline = this.#timeline;
        this.#pause();
        this.seek(
          button.dataset.step === "1" ? timeline.after(this.#ms) : timeline.before(this.#ms),
        );
      });
    }
    find("button", this.#detour).addEventListener("click", () => {
      this.#switchTo(this.#race, this.#race.end);
      this.#toggle.focus();
    });
    this.#switchTo(this.#race, this.#race.end);
  }

  /**
   * Plays what might have been, in place of the race.
   * @param {import("../live/types.js").Standing} game
   * @param {number} seq How many of its moves stand.
   * @param {import("./steps.js").Step[]} line The moves that win from there.
   */
  playLine(game, seq, line) {
    const steps = [...this.#log.games[game.player].slice(0, seq), ...line]
      .map((step, index) => ({ ...step, ms: (index + 1) * LINE_STEP_MS }));
    const log = { ...this.#log, games: { [game.player]: steps } };
    const solver = { ...game, name: "The solver", status: "won" };
    const start = seq ? `move ${seq}` : "the deal";
    write(find("p", this.#detour), `The solver’s winning line, from ${start} on.`);
    this.#switchTo(new Timeline(log, [solver]), seq * LINE_STEP_MS);
    this.#root.scrollIntoView();
    this.#toggle.focus({ preventScroll: true });
    this.#play();
  }

  /** @type {(timeline: Timeline, ms: number) => void} */
  #switchTo(timeline, ms) {
    this.#pause();
    this.#timeline = timeline;
    this.#drawn = -1;
    this.#detour.hidden = timeline === this.#race;
    this.#scrubber.max = String(Math.ceil(timeline.end / 100));
    this.#boards.showAll();
    this.seek(ms);
  }

  /** @param {number} ms */
  #label(ms) {
    const onTheClock = this.#timeline === this.#race;
    return onTheClock ? clockFace(Math.floor(ms / 1000)) : String(Math.floor(ms / LINE_STEP_MS));
  }

  /** @param {number} to Milliseconds on the race clock. */
  seek(to) {
    const { end } = this.#timeline;
    const ms = this.#ms = Math.min(to, end);
    if (ms === end) this.#pause();
    else if (!this.#frame) write(this.#toggle, "Play");
    const [now, total] = [ms, end].map((time) => this.#label(time));
    write(this.#now, `${now} / ${total}`);
    this.#scrubber.valueAsNumber = Math.ceil(ms / 100);
    this.#scrubber.ariaValueText = now;
    this.#chart.point(ms);

    const lastMove = this.#timeline.before(Math.floor(ms) + 1);
    if (lastMove === this.#drawn) return;
    this.#drawn = lastMove;
    const { rows, boards } = this.#timeline.at(ms);
    this.#boards.show(rows, boards);
  }

  #play() {
    if (this.#ms === this.#timeline.end) this.#ms = 0;
    write(this.#toggle, "Pause");
    let then = performance.now();
    const advance = () => {
      this.#frame = requestAnimationFrame(advance);
      const [now, speed] = [performance.now(), Number(this.#speed.value)];
      const soonest = this.#timeline.after(this.#ms) - LONGEST_PAUSE_MS * speed;
      this.seek(Math.max(this.#ms + (now - then) * speed, soonest));
      then = now;
    };
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    write(this.#toggle, this.#ms === this.#timeline.end ? "Replay" : "Play");
  }
}
