import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { namesOrCount } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";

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
