/** The Ready and Start buttons, and what the race is waiting for. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../../common/classes.ts";
import { Question } from "../../common/dialog.tsx";
import { useOnChange } from "../../common/hooks.ts";
import { isGhost, listOf, nameOf } from "../../common/players.ts";
import { recall, remember } from "../../common/storage.ts";
import { useMaintenance } from "../../live/maintenance.ts";
import { isSolo } from "../scene.ts";
import { changedSettings } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { nextStep } from "./next-step.ts";

export function Readiness(view: RaceView) {
  const { race, me: { seat, isHost }, live } = view;
  const [agreed, forgetAgreed] = useAgreedSettings(race, Boolean(seat?.ready));
  const hadSeat = useRef(false);
  hadSeat.current ||= Boolean(seat);

  // Whom a start would leave behind. Only the host can do anything for an applicant.
  const unseated = isHost ? [...race.awaited, ...race.applicants] : race.awaited;
  const [unconfirmed, setUnconfirmed] = useState<"start" | "ready" | null>(null);
  useOnChange(unseated.length > 0, () => setUnconfirmed(null));
  const begin = (by: "start" | "ready") =>
    by === "start" ? live.act("start") : live.act("ready", { ready: true });
  const askFirst = (by: "start" | "ready") => unseated.length ? setUnconfirmed(by) : begin(by);

  function toggleReady() {
    const rivals = race.standings.filter((row) => row !== seat && !isGhost(row));
    forgetAgreed();
    if (!seat?.ready && rivals.length && rivals.every((row) => row.ready)) askFirst("ready");
    else live.act("ready", { ready: !seat?.ready });
  }

  // These stay, for someone who was in another app when their Ready was cleared or their seat freed.
  const settings = agreed && changedSettings(race, agreed);
  const change = seat
    ? settings &&
      gettext("Changed since you were ready: %(settings)s. Press Ready again.", { settings })
    : hadSeat.current && gettext("You no longer have a seat in this race.");
  const maintenance = useMaintenance();
  const wait = maintenance
    ? gettext("The race can start after the maintenance. Your seat is kept.")
    : describeWait(view);
  const step = nextStep(view);
  const isReadyLarge = step !== "start" && step !== "invite";

  return (
    <>
      {change && <p id="changes" class="message">{change}</p>}
      {seat && (
        <div class="lobby-buttons">
          <p class="wait">{wait}</p>
          {!isSolo(race) && (step !== "invite" || seat.ready) && (
            <button
              id="ready"
              class={classes(isReadyLarge ? "large" : "minor", step === "ready" && "primary")}
              aria-pressed={seat.ready}
              onClick={toggleReady}
            >
              {gettext("Ready")}
            </button>
          )}
          {isHost && (
            <button
              id="start"
              class={step === "start" ? "large primary" : "minor"}
              onClick={() => askFirst("start")}
            >
              {gettext("Start")}
            </button>
          )}
        </div>
      )}
      {unconfirmed && (
        <Question
          id="start-question"
          title={gettext("Start without everyone?")}
          no={gettext("Wait")}
          answers={
            <button class="primary" onClick={() => begin(unconfirmed)}>
              {gettext("Start anyway")}
            </button>
          }
          onClose={() => setUnconfirmed(null)}
        >
          <p>
            {gettext(
              "Not seated yet: %(names)s. Whoever comes after the start can only watch.",
              {
                names: listOf(unseated),
              },
            )}
          </p>
        </Question>
      )}
    </>
  );
}

function describeWait({ race, me }: RaceView) {
  if (isSolo(race)) return "";
  if (race.standings.length === 1 && !race.awaited.length) {
    return gettext("Send the link to your friends.");
  }
  const late = [...race.standings.filter(({ ready }) => !ready), ...race.awaited];
  if (!me.seat?.ready || !late.length) return gettext("It starts when everyone is ready.");
  return late.length === 1
    ? gettext("Waiting for %(name)s.", { name: nameOf(late[0]) })
    : ngettext("Waiting for %(count)s player.", "Waiting for %(count)s players.", late.length);
}

/** The race as it was when the reader was last ready. It outlasts a reload. */
function useAgreedSettings(race: Api.Race, isReady: boolean) {
  const [agreed, setAgreed] = useState<Api.Race | null>(() => {
    const saved = JSON.parse(recall("agreed", "sessionStorage") ?? "null");
    return saved?.code === race.code ? saved : null;
  });
  function save(settings: Api.Race | null) {
    setAgreed(settings);
    remember(
      "agreed",
      settings && JSON.stringify({ ...settings, standings: [] }),
      "sessionStorage",
    );
  }
  useLayoutEffect(() => {
    if (isReady) save(race);
  }, [race, isReady]);
  return [agreed, () => save(null)] as const;
}
