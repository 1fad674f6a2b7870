/** All boards played again on one clock. It opens at the finish. */

import { request } from "../live/api.js";
import { Boards } from "../race/boards.js";
import { find, findAll, write } from "../race/dom.js";
import { clockFace } from "../race/format.js";
import { Chart } from "./chart.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */

/** A game with no clock may have lain still for days. */
const LONGEST_PAUSE_MS = 3000;

/** @type {(root: HTMLElement, live: LiveRace) => Promise<"ready" | "empty" | "failed">} */
export async function showReplay(root, live) {
  const { code, standings } = live.race;
  if (!standings.some(({ seq }) => seq)) return "empty";
  /** @type {{answer?: import("./timeline.js").Log}} */
  const { answer } = await request("GET", `races/${code}/replay/`);
  if (!answer) return "failed";
  const timeline = new Timeline(answer, standings);
  new Replay(root, live, timeline).seek(timeline.end);
  return "ready";
}

class Replay {
  #ms = 0;
  #frame = 0;
  /** The time of the last move that the boards show. */
  #drawn = -1;
  #timeline;
  #boards;
  #chart;
  #scrubber;
  #speed;
  #toggle;
  #now;

  /**
   * @param {HTMLElement} root
   * @param {LiveRace} live
   * @param {Timeline} timeline
   */
  constructor(root, live, timeline) {
    this.#timeline = timeline;
    this.#boards = new Boards(root, live);
    this.#chart = new Chart(find(".chart", root), timeline, live.you);
    this.#scrubber = /** @type {HTMLInputElement} */ (find("[type=range]", root));
    this.#speed = /** @type {HTMLSelectElement} */ (find(".speed", root));
    this.#toggle = find(".toggle", root);
    this.#now = find(".now", root);

    this.#scrubber.max = String(Math.ceil(timeline.end / 100));
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber * 100));
    this.#toggle.addEventListener("click", () => this.#frame ? this.#pause() : this.#play());
    for (const button of findAll("[data-step]", root)) {
      button.addEventListener("click", () => {
        this.#pause();
        this.seek(
          button.dataset.step === "1" ? timeline.after(this.#ms) : timeline.before(this.#ms),
        );
      });
    }
  }

  /** @param {number} to Milliseconds on the race clock. */
  seek(to) {
    const { end } = this.#timeline;
    const ms = this.#ms = Math.min(to, end);
    if (ms === end) this.#pause();
    else if (!this.#frame) write(this.#toggle, "Play");
    const [now, total] = [ms, end].map((time) => clockFace(Math.floor(time / 1000)));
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
