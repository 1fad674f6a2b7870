/** Short tunes and buzzes, which the reader can turn off. */

import { findAll } from "../../site/dom.js";
import { recall, remember } from "../common/storage.js";

/** Each has its notes in hertz, the seconds from note to note, and the phone's buzz. */
const TUNES = {
  count: { notes: [587], beat: 0.08, buzz: [] },
  go: { notes: [880], beat: 0.3, buzz: [80] },
  lead: { notes: [523], beat: 0.08, buzz: [15] },
  ahead: { notes: [523, 784], beat: 0.1, buzz: [30, 50, 30] },
  overtaken: { notes: [523, 349], beat: 0.12, buzz: [120] },
  near: { notes: [880, 880, 880], beat: 0.1, buzz: [50, 50, 50, 50, 50] },
  minute: { notes: [330, 330], beat: 0.3, buzz: [200, 100, 200] },
  won: { notes: [523, 659, 784, 1047], beat: 0.13, buzz: [400] },
};

export class Sound {
  /** @type {AudioContext | null} */
  #audio = null;
  #wanted = recall("sound") !== "off";

  constructor() {
    const boxes = /** @type {HTMLInputElement[]} */ (findAll(".sound input"));
    for (const box of boxes) {
      box.checked = this.#wanted;
      box.addEventListener("change", () => {
        this.#wanted = box.checked;
        remember("sound", box.checked ? "on" : "off");
        for (const other of boxes) other.checked = box.checked;
        this.play("count");
      });
    }
    // Browsers allow sound only once it has been asked for in a gesture.
    addEventListener("click", () => this.#wanted && this.#wake(), { once: true });
  }

  /** @param {keyof typeof TUNES} tune */
  play(tune) {
    // Before a gesture, tunes would be held back, and then all sound together.
    if (!this.#wanted || navigator.userActivation?.hasBeenActive === false) return;
    const { notes, beat, buzz } = TUNES[tune];
    const audio = this.#wake();
    if (buzz.length) navigator.vibrate?.(buzz);
    notes.forEach((frequency, index) => {
      const start = audio.currentTime + index * beat;
      const end = start + 1.6 * beat;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start);
      volume.gain.exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
  }

  #wake() {
    this.#audio ??= new AudioContext();
    this.#audio.resume();
    return this.#audio;
  }
}
