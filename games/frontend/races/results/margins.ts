/** By how much one place beat another, in words. */

import { gettext, ngettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { formatTenths, ordinal } from "@/emperor_site/frontend/intl.ts";
import { cardCount, raceTime } from "../../common/format.ts";
import { listOf, nameOf } from "../../common/players.ts";

/** Why a game has its place. `standings` are by place. */
export function reasonFor(row: Api.Standing, standings: Api.Standing[]) {
  if (row.status === "voided") return gettext("A moderator struck this result out");
  const { place } = row;
  const rivals = standings.filter((other) => other.place && other.player !== row.player);
  if (!place || !rivals.length) return "";
  const tied = rivals.filter((other) => other.place === place);
  if (tied.length) return describeTie(tied, row.best > 0);

  const ahead = rivals.findLast((other) => (other.place ?? 0) < place);
  const other = ahead ?? rivals[0];
  const [name, time] = [nameOf(other), timeBetween(row, other)];
  const cards = Math.abs(row.best - other.best);
  if (cards) {
    return ahead
      ? ngettext(
        "%(count)s card fewer than %(name)s",
        "%(count)s cards fewer than %(name)s",
        cards,
        { name },
      )
      : ngettext("%(count)s card more than %(name)s", "%(count)s cards more than %(name)s", cards, {
        name,
      });
  }
  if (row.status === "won") {
    return ahead
      ? gettext("%(time)s behind %(name)s", { time, name })
      : gettext("%(time)s ahead of %(name)s", { time, name });
  }
  return ahead
    ? gettext("As many cards as %(name)s, %(time)s later", { name, time })
    : gettext("As many cards as %(name)s, %(time)s sooner", { name, time });
}

function describeTie(tied: Api.Standing[], hasTime: boolean) {
  if (tied.length > 2) {
    return hasTime
      ? ngettext(
        "Level with %(count)s other on cards and time",
        "Level with %(count)s others on cards and time",
        tied.length,
      )
      : ngettext(
        "Level with %(count)s other on cards",
        "Level with %(count)s others on cards",
        tied.length,
      );
  }
  const names = listOf(tied);
  return hasTime
    ? gettext("Level with %(names)s on cards and time", { names })
    : gettext("Level with %(names)s on cards", { names });
}

/** The reader's own place, and their margin to the winner, or as the winner to the next. */
export function marginOf(own: Api.Standing | undefined, standings: Api.Standing[]) {
  const other = standings.find((row) => row.place && row.player !== own?.player);
  if (!own?.place || !other) return "";
  if (other.place === own.place) return gettext("You share first place.");
  const cards = Math.abs(own.best - other.best);
  const [name, margin] = [nameOf(other), cards ? cardCount(cards) : timeBetween(own, other)];
  return own.place === 1
    ? gettext("You won, %(margin)s ahead of %(name)s.", { margin, name })
    : gettext("You came %(place)s, %(margin)s behind %(name)s.", {
      place: ordinal(own.place),
      margin,
      name,
    });
}

/** It agrees with the two times as they are shown, in tenths, unless it is less than one. */
function timeBetween(a: Api.Standing, b: Api.Standing) {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  if (milliseconds < 100) return pgettext("amount", "%(milliseconds)s\u00a0ms", { milliseconds });
  const tenths = Math.abs(Math.floor(a.best_ms / 100) - Math.floor(b.best_ms / 100));
  if (tenths >= 600) return raceTime(tenths * 100);
  return pgettext("amount", "%(seconds)s\u00a0s", { seconds: formatTenths(tenths / 10) });
}
