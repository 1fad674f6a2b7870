/** Why someone leads a race. All rows are by place. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { isSprint, namesOrCount, raceTime } from "../common/format.ts";
import { nameOf } from "../common/players.ts";

type Row = Api.Standing | Api.FieldRow;

/** Nothing, until someone has a card home and a rival. */
export function explainLead(rows: Row[]) {
  const [first, second] = rows.filter(({ place }) => place);
  if (!first?.best || !second) return "";
  const name = nameOf(first);
  if (first.place === second.place) {
    const names = namesOrCount(rows.filter(({ place }) => place === first.place));
    return gettext("%(names)s are level on cards and on time.", { names });
  }
  if (first.status === "won") {
    const time = raceTime(first.best_ms);
    return gettext("%(name)s crossed the line first, in %(time)s.", { name, time });
  }
  return first.best === second.best
    ? ngettext(
      "Level on %(count)s card, but %(name)s got there first.",
      "Level on %(count)s cards, but %(name)s got there first.",
      first.best,
      { name },
    )
    : ngettext(
      "%(name)s is %(count)s card ahead of %(rival)s.",
      "%(name)s is %(count)s cards ahead of %(rival)s.",
      first.best - second.best,
      { name, rival: nameOf(second) },
    );
}

/** Whether only time sets a row apart from another. */
export const isPlacedByTime = (row: Row, rows: Row[]) =>
  row.best > 0 &&
  rows.some(({ best, place }) => best === row.best && place && row.place && place !== row.place);

export const goalOf = (race: { target: number }) =>
  isSprint(race)
    ? ngettext("First to %(count)s card home", "First to %(count)s cards home", race.target)
    : gettext("The most cards home wins");
