/** The countdown, for a reader who is looking elsewhere: in the tab's title, and as sound. */

import { findAll } from "../../site/dom.js";
import { page } from "../common/page.js";
import { recall, remember } from "../common/storage.js";

const GO_SHOWN_SECONDS = 3;
const BEEPS = 5;
const [BEEP_HZ, GO_HZ] = [587, 880];

export class Cues {
  /** @type {AudioContext | null} */
  #audio = null;
  #wanted = recall("sound") === "on";
  #sounded = 0;
  #live;

  /** @param {import("../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    const boxes = /** @type {HTMLInputElement[]} */ (findAll(".sound input"));
    for (const box of boxes) {
      box.checked = this.#wanted;
      box.addEventListener("change", () => {
        this.#wanted = box.checked;
        remember("sound", box.checked ? "on" : "off");
        for (const other of boxes) other.checked = box.checked;
        this.#beep(BEEP_HZ, 0.12);
      });
    }
    // Browsers allow sound only once it has been asked for in a gesture.
    addEventListener("click", () => this.#wanted && this.#wake(), { once: true });
  }

  /** @param {number} toStart Whole seconds, and negative after the start. */
  tick(toStart) {
    const { variant, seats, status } = this.#live.race;
    const cue = this.#cue(toStart);
    const title = `${cue && `${cue} · `}${page.variants[variant]} ${seats > 1 ? "race" : "solo"}`;
    if (title !== document.title) document.title = title;

    const second = status === "countdown" ? Math.max(toStart, 0) : 0;
    if (second === this.#sounded) return;
    this.#sounded = second;
    if (second === 0) this.#beep(GO_HZ, 0.5);
    else if (second <= BEEPS) this.#beep(BEEP_HZ, 0.12);
  }

  /** @param {number} toStart */
  #cue(toStart) {
    const { status, rematch, seats } = this.#live.race;
    if (rematch) return "Rematch";
    if (status === "finished") return "Results";
    if (status === "countdown" && toStart === Infinity) return "Dealing";
    if (status === "countdown" && toStart > 0) return `Starts in ${toStart}`;
    const begun = status === "countdown" || status === "running";
    return begun && seats > 1 && toStart > -GO_SHOWN_SECONDS ? "Go!" : "";
  }

  #wake() {
    this.#audio ??= new AudioContext();
    this.#audio.resume();
    return this.#audio;
  }

  /** @type {(frequency: number, seconds: number) => void} */
  #beep(frequency, seconds) {
    // Before a gesture, beeps would be held back, and then all sound together.
    if (!this.#wanted || navigator.userActivation?.hasBeenActive === false) return;
    const audio = this.#wake();
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, audio.currentTime);
    volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + seconds);
  }
}
