/** The sounds of a played table. They are computed when first heard, so there is nothing to fetch. */

import { audible } from "../common/sound.ts";
import { cardsOf, grownPile, isColumn, isFoundation } from "./board.ts";

/** Its loudness at so many seconds, from -1 to 1. */
type Wave = (time: number) => number;

const SECONDS = 0.5;
const VOLUME = 0.16;
/** Takes the hiss out of noise, so that it sounds like paper on cloth. */
const LOW_PASS_HERTZ = 3200;
/** Semitones above an ace's note: a foundation climbs a pentatonic scale. */
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28];

const noise = () => 2 * Math.random() - 1;
const sine = (hertz: number, time: number) => Math.sin(2 * Math.PI * hertz * time);
/** Rises in `attack` seconds, and has all but died away after `length`. */
const swell = (time: number, attack: number, length: number) =>
  Math.min(1, time / attack) * Math.exp(-5 * time / length);

const land: Wave = (time) => (noise() + 0.6 * sine(170, time)) * swell(time, 0.002, 0.06);

const WAVES = {
  deal: (time) => 0.7 * land(time % 0.045) * (1 - time / SECONDS),
  turn: (time) => noise() * swell(time, 0.025, 0.12),
  land,
  home: (time) => (0.6 * sine(330, time) + 0.15 * sine(660, time)) * swell(time, 0.004, 0.4),
  refuse: (time) => sine(140, time) * swell(time, 0.005, 0.14),
} satisfies Record<string, Wave>;

type Sound = keyof typeof WAVES;

const recordings = new Map<Sound, AudioBuffer>();

function record(wave: Wave, audio: AudioContext) {
  const { sampleRate } = audio;
  const buffer = audio.createBuffer(1, SECONDS * sampleRate, sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, index) => VOLUME * wave(index / sampleRate)));
  return buffer;
}

export async function sound(name: Sound, semitones = 0) {
  const audio = await audible();
  if (!audio) return;
  if (!recordings.has(name)) recordings.set(name, record(WAVES[name], audio));
  const buffer = recordings.get(name);
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: 2 ** (semitones / 12) });
  const filter = new BiquadFilterNode(audio, { frequency: LOW_PASS_HERTZ });
  source.connect(filter).connect(audio.destination);
  source.start();
}

/** A card whose face comes with the server's answer has had its sound already. */
export function soundMove(before: Api.Board, after: Api.Board) {
  const pile = grownPile(before, after);
  if (!pile) return;
  if (isFoundation(pile)) sound("home", SCALE[cardsOf(after, pile).length - 1]);
  else sound(isColumn(pile) ? "land" : "turn");
}
