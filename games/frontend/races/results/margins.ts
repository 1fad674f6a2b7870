/** By how much one place beat another, in words. */

import { gettext, ngettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { formatTenths } from "@/emperor_site/frontend/intl.ts";
import { raceTime } from "../../common/format.ts";
import { listOf, nameOf } from "../../common/players.ts";

const CLOSE = { cards: 2, ms: 5000 };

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

/** The reason for a place in a table, where neither the cards nor the verdict show it. */
export function noteOnPlace(row: Api.Standing, standings: Api.Standing[]) {
  if (row.place === 1) return "";
  const isLevel = standings.some((other) =>
    other !== row && other.best === row.best && other.place && other.place <= (row.place ?? 0)
  );
  return isLevel || row.status === "voided" ? reasonFor(row, standings) : "";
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

/** Whether a game only just missed the place above. */
export function wasClose(row: Api.Standing, standings: Api.Standing[]) {
  const ahead = standings.findLast((other) => other.place && other.place < (row.place ?? 0));
  if (!ahead) return false;
  const cards = ahead.best - row.best;
  if (!cards) return row.best_ms - ahead.best_ms <= CLOSE.ms;
  return cards <= CLOSE.cards && cards < row.best;
}

/** It agrees with the two times as they are shown, in tenths, unless it is less than one. */
function timeBetween(a: Api.Standing, b: Api.Standing) {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  if (milliseconds < 100) return pgettext("amount", "%(milliseconds)s\u00a0ms", { milliseconds });
  const tenths = Math.abs(Math.floor(a.best_ms / 100) - Math.floor(b.best_ms / 100));
  if (tenths >= 600) return raceTime(tenths * 100);
  return pgettext("amount", "%(seconds)s\u00a0s", { seconds: formatTenths(tenths / 10) });
}
