/** A quick race's lobby: who has come, and how long until the start. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber, gettext, ngettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { Field, MovedUpNote, Rating } from "@/games/features/ladder/frontend/stakes.tsx";
import { hasHadTheLesson } from "@/games/features/learning/frontend/taught.ts";
import { RenameForm } from "@/games/frontend/common/account.tsx";
import { classes } from "@/games/frontend/common/classes.ts";
import { duration } from "@/games/frontend/common/format.ts";
import { useTicking } from "@/games/frontend/common/hooks.ts";
import { secondsUntil } from "@/games/frontend/live/clock.ts";
import { useMaintenance } from "@/games/frontend/live/maintenance.ts";
import { ForOthersNote, isForOthers } from "@/games/frontend/races/join-form.tsx";
import { LineUp } from "@/games/frontend/races/lobby/parts.tsx";
import { Seat } from "@/games/frontend/races/lobby/seats.tsx";
import { rowAttributes } from "@/games/frontend/races/rows.tsx";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { RaceNowButton } from "./race-now.tsx";

const SECONDS_TO_TYPE = 5;

interface QuickLobbyProps extends RaceView {
  chatPanel: ComponentChildren;
  seriesPanel: ComponentChildren;
  reportButton: ComponentChildren;
}

export function QuickLobby({ chatPanel, seriesPanel, reportButton, ...view }: QuickLobbyProps) {
  const { race, me, live } = view;
  const { seat } = me;
  const maintenance = useMaintenance();
  const startsAtOnce = race.standings.length < 2 && !maintenance;
  const until = race.gathers_until ?? "";
  const isLong = useMemo(() => secondsUntil(until, live.clock) > SECONDS_TO_TYPE, [until]);
  async function leaveFor(url: string) {
    if (!seat || await live.act("leave")) location.assign(url);
  }
  return (
    <div class="lobby quick felt">
      <div class="lobby-main">
        <header>
          <h1>
            {maintenance
              ? gettext("The race starts after the maintenance")
              : gettextJsx("The race starts in %(seconds)s", {
                seconds: <SecondsToStart {...view} />,
              })}
          </h1>
          <p class="format">
            {ngettext(
              "The first to send %(count)s card home wins.",
              "The first to send %(count)s cards home wins.",
              race.target,
            )}
            {SENTENCE_GAP}
            {gettext("After %(time)s, most cards wins.", { time: duration(race.time_limit ?? 0) })}
          </p>
          <MovedUpNote {...view} />
        </header>
        <LineUp
          count={race.standings.length + (race.ladder?.bots.length ?? 0)}
          caption={race.open_to === "programs"
            ? gettext("Bots give way to programs")
            : gettext("Bots give way to people")}
        >
          <ol id="seats">
            {race.standings.map((row) => (
              <Seat
                key={row.player}
                {...rowAttributes(row, view, row.ready && "ready")}
                person={row}
                isOwn={row === seat}
                roles={[row === seat && pgettext("role", "you")]}
                readiness={row.ready ? gettext("Ready") : undefined}
              >
                <Rating race={race} player={row.player} />
              </Seat>
            ))}
            {race.ladder?.bots.map((bot) => (
              <Seat key={bot.player} class="bot" person={bot}>
                <Rating race={race} player={bot.player} />
              </Seat>
            ))}
          </ol>
        </LineUp>
        <div class="lobby-actions">
          {!seat &&
            (isForOthers(view)
              ? <ForOthersNote race={race} />
              : <RaceNowButton label={gettext("Join")} />)}
          {seat && (
            <div class="lobby-buttons">
              <button
                id="ready"
                class={classes("large", !seat.ready && "primary")}
                aria-pressed={startsAtOnce ? undefined : seat.ready}
                onClick={() => live.act("ready", { ready: !seat.ready })}
              >
                {startsAtOnce ? gettext("Start now") : gettext("Ready")}
              </button>
            </div>
          )}
          {needsPrimer(view) && <Primer onLearn={() => leaveFor("/learn/")} />}
          <div class="lobby-tools">
            {reportButton}
            {seat && (
              <button class="icon leave" onClick={() => leaveFor("/")}>{gettext("Leave")}</button>
            )}
          </div>
        </div>
      </div>
      <div class="lobby-side">
        {me.player && !me.is_member && (isLong || maintenance) && (
          <div class="panel">
            <RenameForm />
          </div>
        )}
        {seriesPanel}
        {chatPanel}
      </div>
    </div>
  );
}

function SecondsToStart({ race: { gathers_until, countdown }, live }: RaceView) {
  const seconds = useTicking(() => gathers_until ? secondsUntil(gathers_until, live.clock) : 0);
  return <span id="gathering" role="timer">{formatNumber(seconds + countdown)}</span>;
}

const Primer = ({ onLearn }: { onLearn(): void }) => (
  <section id="primer" class="panel stack" aria-label={gettext("New to Emperor?")}>
    <Basics />
    <button onClick={onLearn}>{gettext("Learn first, in two minutes")}</button>
  </section>
);

const Basics = () => (
  <ul class="terms">
    <li>{gettextJsx("<b>Aces go home</b> first, then 2s, 3s and on, by suit.")}</li>
    <li>{gettextJsx("<b>Build down</b> to dig them out: a red 6 goes on a black 7.")}</li>
    <li>{gettextJsx("<b>No move?</b> Tap the face-down pile.")}</li>
  </ul>
);

/** A lobby of one is gone in a moment, so the countdown repeats what matters most in it. */
export const CountdownNote = (view: RaceView) =>
  needsPrimer(view) ? <Basics /> : <Field {...view} />;

const needsPrimer = ({ me }: RaceView) => me.is_newcomer && !hasHadTheLesson();
