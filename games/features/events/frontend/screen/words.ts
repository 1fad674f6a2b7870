/** What several of the screen's scenes say. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { type LiveEvent } from "../state.ts";

export const roundName = ({ rounds: total }: LiveEvent, number: number) =>
  gettext("Round %(number)s of %(total)s", { number, total });

/** Who goes through to the final. `through` is how many would now. */
export const describeCut = (places: number, through: number) =>
  through > places
    ? ngettext(
      "%(count)s goes to the final: all who are level at the cut go through.",
      "%(count)s go to the final: all who are level at the cut go through.",
      through,
    )
    : ngettext(
      "The best %(count)s goes to the final.",
      "The best %(count)s go to the final.",
      places,
    );
