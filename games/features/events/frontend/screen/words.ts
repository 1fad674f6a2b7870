/** What several of the screen's scenes say. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { namesOrCount } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { hasBrokenTie, type LiveEvent } from "../state.ts";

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

export const explainTies = (rows: Api.EveningRow[]) =>
  hasBrokenTie(rows) && gettext("Level points go by first places, and then by cards.");

/** Why someone tops an evening's table. */
export function explainTop(rows: Api.EveningRow[]) {
  const [first, second] = rows;
  if (!first || !second) return "";
  const name = nameOf(first);
  if (first.place === second.place) {
    const names = namesOrCount(rows.filter(({ place }) => place === first.place));
    return gettext("%(names)s are level at the top.", { names });
  }
  if (first.final_place && first.final_place !== second.final_place) {
    return gettext("%(name)s won the final.", { name });
  }
  return first.points === second.points
    ? gettext("Level on points, %(name)s is ahead on first places or cards.", { name })
    : ngettext(
      "%(name)s is %(count)s point ahead of %(rival)s.",
      "%(name)s is %(count)s points ahead of %(rival)s.",
      first.points - second.points,
      { name, rival: nameOf(second) },
    );
}
