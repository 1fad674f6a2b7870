/** Tells the reader of changes that concern them, and takes them on to a rematch. */

import { useLayoutEffect, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useOnChange } from "../common/hooks.ts";
import { useNotifier } from "../common/notices.tsx";
import { includesPlayer } from "../common/players.ts";
import { navigate, updateReader, useRedirect } from "../common/router.tsx";
import { raceUrl } from "../common/urls.ts";
import { isOver, sceneOf } from "./scene.ts";
import { changedSettings } from "./terms.ts";
import type { RaceView } from "./view.ts";

export function useAnnouncements({ race, you, me }: RaceView) {
  const { notify } = useNotifier();
  // Of two notices at once, the later one is shown.
  useOnChange(race, (before) => {
    const settings = changedSettings(race, before);
    if (settings) notify(gettext("The settings have changed: %(settings)s.", { settings }));
  });
  useOnChange(me.isHost, () => {
    if (me.isHost && race.status === "lobby") notify(gettext("You are the host now."));
  });
  useOnChange(you, () => {
    if (!you) notify(gettext("You no longer have a seat in this race."));
  });
}

export function useFollowRematch({ race, you, me }: RaceView) {
  const [arrival] = useState(() => ({
    forResults: new URLSearchParams(location.search).has("results"),
    afterTheEnd: isOver(race),
    rematch: race.rematch,
  }));

  // A race's link leads to the newest race, here as on the server.
  useRedirect(arrival.rematch && !arrival.forResults ? raceUrl(arrival.rematch) : null);

  useOnChange(race, (before) => {
    if (!race.rematch || before.rematch || race.quick) return;
    // A form that has been sent leads there itself, and may bring a new guest's cookie.
    if (document.querySelector("form [aria-busy]")) return;
    // Someone who has just played stays with their results, and goes on when they like.
    const goesOn = includesPlayer(before.queue, me.player) || race.status === "cancelled" ||
      !arrival.forResults && (arrival.afterTheEnd || !you);
    if (goesOn) navigate(raceUrl(race.rematch));
  });
}

/** Tips end with the reader's first game. */
export function useNoteFinishedGame(view: RaceView) {
  const hasFinished = view.me.seat && ["watching", "field", "results"].includes(sceneOf(view));
  useLayoutEffect(() => {
    if (hasFinished) updateReader({ is_newcomer: false });
  }, [hasFinished]);
}
