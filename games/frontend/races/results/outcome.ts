/** What the finish says to its reader: their place, the reason for it, and what they did well. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels, ordinal, sentences } from "@/emperor_site/frontend/intl.ts";
import { isSprint, raceTime, verdictOf } from "../../common/format.ts";
import { isPractice } from "../scene.ts";
import type { RaceView } from "../view.ts";
import { reasonFor, wasClose } from "./margins.ts";

export interface Outcome {
  headline: string;
  reason: string;
  /** Whether the reader has something to celebrate. */
  isWin: boolean;
}

export const broughtAllHome = (race: Api.Race, { status }: Api.Standing) =>
  status === "won" && !isSprint(race);

/** Whether the reader was first over a sprint's line, though others may still be playing. */
export const hasWonSprint = ({ race, me: { seat } }: RaceView) =>
  isSprint(race) && seat?.status === "won" && seat.place === 1;

/** Whether nobody raced anybody, as in a game of one or on a shared board. */
export const hasNoRivals = ({ together, standings }: Api.Race) => together || standings.length < 2;

/** `own` is the reader's game. Someone who had no place is told who won. */
export function outcomeOf(race: Api.Race, own?: Api.Standing): Outcome {
  const { standings } = race;
  if (own?.status === "voided") {
    const headline = gettext("This game does not count");
    return { headline, reason: reasonFor(own, standings), isWin: false };
  }
  if (!own?.place) {
    const winner = !hasNoRivals(race) && standings.find(({ place }) => place === 1);
    const reason = winner && !isTied(winner, standings) ? reasonFor(winner, standings) : "";
    return { headline: verdictOf(race), reason, isWin: false };
  }
  return hasNoRivals(race) ? againstTheDeal(race, own) : againstRivals(race, own, own.place);
}

function againstTheDeal(race: Api.Race, own: Api.Standing): Outcome {
  const { best, best_ms, seq, status } = own;
  if (status === "won") {
    const time = raceTime(best_ms);
    return {
      headline: broughtAllHome(race, own)
        ? allHome()
        : race.together
        ? gettext("You did it together!")
        : gettext("You did it!"),
      reason: ngettext("%(time)s, in %(count)s move", "%(time)s, in %(count)s moves", seq, {
        time,
      }),
      isWin: true,
    };
  }
  if (!best) {
    return { headline: gettext("On to the next deal"), reason: "", isWin: false };
  }
  const headline = ngettext("%(count)s card home", "%(count)s cards home", best);
  const short = race.target - best;
  const reason = short <= race.target / 4
    ? ngettext("Only %(count)s card to go", "Only %(count)s cards to go", short)
    : "";
  return { headline, reason, isWin: false };
}

function againstRivals(race: Api.Race, own: Api.Standing, place: number): Outcome {
  const { standings } = race;
  const isShared = isTied(own, standings);
  const isWin = place === 1 && own.best > 0;
  const placing = describePlace(place, isShared, isWin);
  const margin = reasonFor(own, standings);
  if (broughtAllHome(race, own)) {
    return { headline: allHome(), reason: labels(placing, margin), isWin };
  }
  const isClose = !isShared && wasClose(own, standings);
  return { headline: placing, reason: sentences(isClose && gettext("So close!"), margin), isWin };
}

function describePlace(place: number, isShared: boolean, isWin: boolean) {
  if (place > 1) return gettext("You came %(place)s", { place: ordinal(place) });
  if (!isWin && isShared) return gettext("It’s a draw");
  return isShared ? gettext("You share the win!") : gettext("You win!");
}

export const allHome = () => gettext("All 104 cards home!");

const isTied = (row: Api.Standing, standings: Api.Standing[]) =>
  standings.some((other) => other !== row && other.place === row.place);

/** The best that can truly be said of a game that did not win, if anything can. */
export function praiseFor(race: Api.Race, own: Api.Standing) {
  const { place, best, status, seq } = own;
  if (!place || !best || isPractice(race)) return "";
  if (hasNoRivals(race)) {
    return status !== "won" && best * 2 > race.target ? gettext("More than halfway") : "";
  }
  if (place === 1) return "";
  const rivals = race.standings.filter((row) => row !== own && row.place);
  const finishers = rivals.filter((row) => row.status === "won");
  if (status === "won" && finishers.every((row) => row.seq > seq)) {
    return gettext("Fewest moves to the line");
  }
  const beaten = rivals.filter((row) => row.place! > place).length;
  if (beaten) return ngettext("Ahead of %(count)s rival", "Ahead of %(count)s rivals", beaten);
  return status === "won"
    ? gettext("You reached the line")
    : ngettext("%(count)s card home", "%(count)s cards home", best);
}

/** Only a personal best that clearly beat an earlier one is announced. */
export function describeBest({ notable_best, records }: Api.Standing) {
  if (!notable_best) return "";
  return records.includes("best") ? gettext("Best score yet") : gettext("Fastest time yet");
}
