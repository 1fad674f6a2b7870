/** A wall of names. The fewer they are, the larger. */

import { classes } from "../common/classes.ts";
import { colourOf } from "../common/emblem.tsx";
import type { Named } from "../common/players.ts";
import { FittedName } from "./fitted.tsx";

export const WALL = { room: 24, staying: 0 };

export interface Tile {
  person: Named & { player: string };
  state?: "ready" | "absent" | false;
  /** What the state means, or another few words. */
  note?: string | false;
}

function shapeOf(tiles: number) {
  const across = tiles <= 4 ? 1 : tiles <= 14 ? 2 : 3;
  return { "--across": across, "--rows": Math.ceil(tiles / across) };
}

export const People = ({ id, tiles }: { id: string; tiles: Tile[] }) => (
  <ol id={id} class="wall" style={shapeOf(tiles.length)}>
    {tiles.map(({ person, state, note }) => (
      <li
        key={person.player}
        class={classes(state, state && "icon")}
        data-player={person.player}
        data-colour={colourOf(person)}
      >
        <FittedName of={person}>{!state && note && <small>{note}</small>}</FittedName>
        {state && <span class="unseen">{note}</span>}
      </li>
    ))}
  </ol>
);
