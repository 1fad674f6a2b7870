/** A player's colour and emblem, which mark them on every screen. The server gives both. */

import type { Named } from "./players.ts";

/** For `data-colour`, which gives an element `--colour` and `--bright`. */
export const colourOf = ({ colour }: Named) => colour;

/** Its size follows the font's. It says nothing to a screen reader, so a name goes with it. */
export const Emblem = ({ of: { colour, emblem } }: { of: Partial<Named> }) => (
  <span class="emblem" data-colour={colour} data-emblem={emblem} />
);

export const colourIn = ({ standings }: Api.Race, key: string) =>
  standings.find(({ player }) => player === key)?.colour;
