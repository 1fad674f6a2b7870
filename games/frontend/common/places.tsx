/** The parts that every table of places has. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "./classes.ts";
import { placeName } from "./format.ts";
import { Name } from "./name.tsx";
import { hasLongWord } from "./players.ts";

interface PlacesHeadProps {
  /** A game that had no rival has no place. */
  isRanked?: boolean;
  /** The headings that follow the place and the player. */
  children: ComponentChildren;
}

export const PlacesHead = ({ isRanked = true, children }: PlacesHeadProps) => (
  <thead>
    <tr>
      {isRanked && <th scope="col">{gettext("Place")}</th>}
      <th scope="col" class="player">{gettext("Player")}</th>
      {children}
    </tr>
  </thead>
);

export const PlaceCell = ({ place }: { place: number | null }) => (
  <td>
    <span class="place">{placeName(place)}</span>
  </td>
);

interface PlaceRowProps {
  row: Api.Person;
  place: number | null;
  /** The reader's key. */
  you: string | null;
  /** Small print after the name. */
  note: ComponentChildren;
  /** A row that comes before this one, such as a divider. */
  above: ComponentChildren;
  /** The cells that follow the name. */
  children: ComponentChildren;
}

export const PlaceRow = ({ row, place, you, note, above, children }: PlaceRowProps) => (
  <>
    {above}
    <tr class={classes(place === 1 && "first", row.player === you && "you")}>
      <PlaceCell place={place} />
      <th scope="row" class={classes(hasLongWord(row) && "long-word")}>
        <Name of={row} />
        {note}
      </th>
      {children}
    </tr>
  </>
);
