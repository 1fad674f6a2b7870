/** Short tunes and buzzes, which the reader can turn off. */

import { pause } from "@/emperor_site/frontend/timeout.ts";
import { recall, remember } from "./storage.ts";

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
  round: { notes: [659, 523, 784], beat: 0.2, buzz: [200, 100, 200] },
};
const COUNTDOWN_BEEPS = 5;
const WAKING_MS = 500;
/** A note that starts at full volume clicks. */
const ATTACK_SECONDS = 0.008;

let audio: AudioContext | undefined;
/** For a browser whose storage is blocked. */
let choice = "on";

export const isWanted = () => (recall("sound") ?? choice) !== "off";

export function setWanted(wanted: boolean) {
  choice = wanted ? "on" : "off";
  remember("sound", choice);
}

/** @returns Only Firefox tells. */
const policy = (): string | undefined =>
  Reflect.get(navigator, "getAutoplayPolicy")?.call(navigator, "audiocontext");

/**
 * Whether the browser lets this page sound now. Its having had no gesture does not settle that:
 * OBS needs none, and Chrome counts one on an earlier page.
 */
export async function isAllowed() {
  if (policy() === "disallowed") return false;
  const context = audio ??= new AudioContext();
  const isRunning = () => context.state === "running";
  if (isRunning()) return true;
  const resumed = context.resume().catch(() => {});
  if (policy() === "allowed") return true;
  await Promise.race([resumed, pause(WAKING_MS)]);
  return isRunning();
}

/** Where to play, if sound is wanted and allowed. Otherwise drop it, or it comes at the next tap. */
export const audible = async () => isWanted() && await isAllowed() ? audio : undefined;

export async function play(tune: keyof typeof TUNES) {
  if (!isWanted()) return;
  const { notes, beat, buzz } = TUNES[tune];
  if (buzz.length && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(buzz);
  const audio = await audible();
  if (!audio) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * beat;
    const end = start + 1.6 * beat;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + ATTACK_SECONDS);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

export function beepCountdown(secondsLeft: number) {
  if (secondsLeft <= COUNTDOWN_BEEPS) play(secondsLeft ? "count" : "go");
}

/** Safari allows sound only once it has been asked for in a gesture. */
export function unlockSoundOnClick() {
  addEventListener("click", () => isWanted() && isAllowed());
}
