/** The sentences of highlights: about the reader, about a shared board, or about another player. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { placeName } from "../common/format.ts";

export const aboutYou = {
  restarted: () => gettext("You start over."),
  stuck: (best: number) => gettext("You are stuck at %(best)s.", { best }),
  near: (cards: number) =>
    ngettext(
      "You are %(count)s card from the line.",
      "You are %(count)s cards from the line.",
      cards,
    ),
  won: () => gettext("You have won."),
  finished: (place: number | null) => gettext("You finish %(place)s.", { place: placeName(place) }),
  stopped: (best: number) => gettext("You stop at %(best)s.", { best }),
  emptied: () => gettext("You empty a column."),
};

export const aboutTeam: typeof aboutYou = {
  restarted: () => gettext("The team starts over."),
  stuck: (best) => gettext("The team is stuck at %(best)s.", { best }),
  near: (cards) =>
    ngettext(
      "The team is %(count)s card from the line.",
      "The team is %(count)s cards from the line.",
      cards,
    ),
  won: () => gettext("The team has won."),
  finished: (place) => gettext("The team finishes %(place)s.", { place: placeName(place) }),
  stopped: (best) => gettext("The team stops at %(best)s.", { best }),
  emptied: () => gettext("The team empties a column."),
};

export const aboutPlayer = (name: string): typeof aboutYou => ({
  restarted: () => gettext("%(name)s starts over.", { name }),
  stuck: (best) => gettext("%(name)s is stuck at %(best)s.", { name, best }),
  near: (cards) =>
    ngettext(
      "%(name)s is %(count)s card from the line.",
      "%(name)s is %(count)s cards from the line.",
      cards,
      { name },
    ),
  won: () => gettext("%(name)s has won.", { name }),
  finished: (place) => gettext("%(name)s finishes %(place)s.", { name, place: placeName(place) }),
  stopped: (best) => gettext("%(name)s stops at %(best)s.", { name, best }),
  emptied: () => gettext("%(name)s empties a column.", { name }),
});
