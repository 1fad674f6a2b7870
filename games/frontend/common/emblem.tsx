/** A player's colour and emblem, which mark them on every screen. */

import { isBot, isGhost, type Named } from "./players.ts";

const COLOURS = ["blue", "red", "green", "purple", "orange", "teal", "pink", "lime"];
const EMBLEMS = [
  "horse",
  "bird",
  "fish",
  "butterfly",
  "cat",
  "rabbit",
  "anchor",
  "rocket",
  "tulip",
  "lightning",
  "moon",
  "star",
  "acorn",
  "key",
  "castle",
  "boat",
  "flame",
  "cactus",
  "umbrella",
  "bell",
];

const numberOf = ({ player, name }: Named) =>
  [...player ?? name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);

/** For `data-colour`, which gives an element `--colour` and `--bright`. */
export const colourOf = (person: Named) =>
  person.colour ?? COLOURS[numberOf(person) % COLOURS.length];

function emblemOf(person: Named) {
  if (isBot(person) || isGhost(person)) return person.kind;
  return person.emblem ?? EMBLEMS[Math.floor(numberOf(person) / COLOURS.length) % EMBLEMS.length];
}

/** Its size follows the font's. It says nothing to a screen reader, so a name goes with it. */
export const Emblem = ({ of: person }: { of: Named }) => (
  <span class="emblem" data-colour={colourOf(person)} data-emblem={emblemOf(person)} />
);

export const colourIn = ({ standings }: Api.Race, key: string) =>
  colourOf(standings.find(({ player }) => player === key) ?? { name: key });
