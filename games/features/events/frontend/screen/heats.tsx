/** A round of heats, as one race. They are sealed, so it shows counts and never a card. */

import { useState } from "preact/hooks";
import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { clockFace, LAST_SECONDS, playerCount } from "@/games/frontend/common/format.ts";
import { useInterval, useOnChange, useTicking } from "@/games/frontend/common/hooks.ts";
import { beepCountdown } from "@/games/frontend/common/sound.ts";
import { isOverdue, secondsLeft, secondsUntil } from "@/games/frontend/live/clock.ts";
import { explainLead, goalOf } from "@/games/frontend/races/lead.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { Announcement, Caption, isTransparent } from "@/games/frontend/tv/frame.tsx";
import { InTurns } from "@/games/frontend/tv/in-turns.tsx";
import { raceColumns, Ranks, TABLE } from "@/games/frontend/tv/ranks.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, finalistsOf, isOver, type LiveEvent, roundSettings } from "../state.ts";
import { tableTitle } from "../words.ts";
import { barsOf, teamsAsTheyStand } from "./figures.ts";
import { Teams } from "./tables.tsx";
import { WayInLine } from "./way-in.tsx";

type FieldView = EventView & { field: Api.Field };

/** Names that changed places with every update could not be read. */
const RANKING_MS = 3000;
const SHORT_ROWS = 4;

export const Heats = (view: FieldView) => (
  <section class="heats" aria-label={gettext("Race")}>
    {view.event.race_status === "countdown" ? <Countdown {...view} /> : <Running {...view} />}
  </section>
);

/** The goal, until someone's game is over. */
export function awaitedInField({ playing, size, target }: Api.Field) {
  return playing && playing < size
    ? gettext("Waiting for %(names)s to finish", { names: playerCount(playing) })
    : goalOf({ target });
}

function Countdown({ event, field: { starts_at, size }, clock }: FieldView) {
  const seconds = useTicking(() => starts_at === null ? null : secondsUntil(starts_at, clock));
  useOnChange(seconds, () => seconds !== null && beepCountdown(seconds));
  return (
    <>
      <Announcement>
        <h2>{seconds === null ? gettext("Finding a deal…") : gettext("Get ready")}</h2>
        {seconds !== null && <span id="countdown" role="timer">{seconds || gettext("Go")}</span>}
        <p>{ngettext("%(count)s player, one deal", "%(count)s players, one deal", size)}</p>
      </Announcement>
      <Caption>{describeFormat(roundSettings(event))}</Caption>
    </>
  );
}

/** The time left, or with no limit the time so far. */
export function FieldClock({ field, clock }: FieldView) {
  const soFar = () => Math.floor((clock.now - Date.parse(field.starts_at ?? "")) / 1000);
  const seconds = useTicking(() => secondsLeft(field, clock) ?? Math.max(0, soFar() || 0));
  const isUrgent = field.ends_at !== null && seconds <= LAST_SECONDS;
  return <b id="clock" class={isUrgent ? "urgent" : ""} role="timer">{clockFace(seconds)}</b>;
}

export const ServerIsLate = ({ event, field, clock }: FieldView) =>
  useTicking(() => isOverdue({ ...field, status: event.race_status! }, clock)) && (
    <p class="outage">{gettext("Waiting for the server…")}</p>
  );

function Running(view: FieldView) {
  const { event, field } = view;
  const [ranked, setRanked] = useState(field);
  useInterval(() => setRanked(field), RANKING_MS);
  useOnChange(Boolean(field.spread.at(-1)), () => setRanked(field)); // the winner is named at once
  const hasBegun = withCardsHome(ranked).length > 0;
  const teams = teamsAsTheyStand(event.team_standings, hasBegun ? ranked.teams : []);
  const takesLatecomers = event.round < event.rounds && !isOver(event) && !event.is_full &&
    !isTransparent();
  const inLine = inLineForTheFinal(event, ranked);
  const showTeams = (turn: number) => (
    <Teams
      event={event}
      teams={teams}
      room={SHORT_ROWS}
      turn={turn}
      title={gettext("Teams, as it stands")}
    />
  );
  const showInLine = (turn: number) => (
    <Ranks
      id="in-line"
      title={labels(
        gettext("In line for the final"),
        event.standings.length > 0 && tableTitle(event),
      )}
      rows={inTurn(inLine, { room: SHORT_ROWS, staying: 0 }, turn)}
      columns={[]}
    />
  );
  return (
    <>
      <div class="column">
        <Spread {...view} />
        <InTurns panels={[teams.length > 0 && showTeams, inLine.length > 0 && showInLine]} />
      </div>
      <Ranks
        id="leaders"
        title={hasBegun ? gettext("Leading this round") : gettext("Nobody has a card home yet.")}
        rows={withCardsHome(ranked).slice(0, TABLE.room)}
        columns={hasBegun ? raceColumns : []}
      />
      <Caption notes={[takesLatecomers && <WayInLine key="way-in" {...view} />]}>
        {explainLead(ranked.standings) || describeFormat(roundSettings(event))}
      </Caption>
    </>
  );
}

function Spread({ field: { spread, playing, size } }: FieldView) {
  const bars = barsOf(spread);
  const tallest = Math.max(1, ...bars.map(({ players }) => players));
  const finished = bars.at(-1)!.players;
  const stopped = size - playing - finished;
  return (
    <div id="field" class="plate">
      <p class="figures">
        <b>{ngettext("%(count)s still playing", "%(count)s still playing", playing)}</b>{" "}
        {stopped > 0 && <span>{ngettext("%(count)s stopped", "%(count)s stopped", stopped)}</span>}
        {" "}
        <b class="finished">{ngettext("%(count)s finished", "%(count)s finished", finished)}</b>
      </p>
      <ol aria-labelledby="bars-caption">
        {bars.map(({ from, players }) => (
          <li key={from} style={{ "--share": players / tallest }}>
            <b>{players > 0 && formatNumber(players)}</b>
            <i />
            <span>{formatNumber(from)}</span>
          </li>
        ))}
      </ol>
      <small id="bars-caption">
        {gettext("%(players)s, by cards home", { players: playerCount(size) })}
      </small>
    </div>
  );
}

/** At the start, the whole field is level in first place. */
const withCardsHome = ({ standings }: Api.Field) => standings.filter(({ best }) => best > 0);

/** By the evening's table. In the first round there is none, so by the round itself. */
function inLineForTheFinal(
  event: LiveEvent,
  field: Api.Field,
): (Api.EveningRow | Api.FieldRow)[] {
  return event.standings.length
    ? finalistsOf(event)
    : withCardsHome(field).filter(({ place }) => place <= (event.final ?? 0));
}
