/** A round of heats, as one race. They are sealed, so it shows counts and never a card. */

import { useState } from "preact/hooks";
import { formatNumber, gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import {
  cardCount,
  clockFace,
  LAST_SECONDS,
  placeName,
  playerCount,
  raceTime,
} from "@/games/frontend/common/format.ts";
import { useInterval, useOnChange, useTicking } from "@/games/frontend/common/hooks.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import { play } from "@/games/frontend/common/sound.ts";
import { isOverdue, secondsLeft, secondsUntil } from "@/games/frontend/live/clock.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { isTransparent, useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, isOver, roundSettings } from "../state.ts";
import { tableTitle } from "../words.ts";
import { barsOf, teamsAsTheyStand } from "./figures.ts";
import { ROWS, sizeOf, Teams } from "./tables.tsx";
import { WayInLine } from "./way-in.tsx";

type FieldView = EventView & { field: Api.Field };

const BEEPS = 5;
/** Names that changed places with every update could not be read. */
const RANKING_MS = 3000;
const SHORT_ROWS = 4;

export function Heats(view: FieldView) {
  const { event } = view;
  const takesLatecomers = event.round < event.rounds && !isOver(event) && !isTransparent();
  return (
    <section class="heats" aria-label={gettext("Race")}>
      {event.race_status === "countdown" ? <Countdown {...view} /> : <Running {...view} />}
      <p class="plate strip note">
        <span>
          {takesLatecomers && event.race_status === "running"
            ? <WayInLine {...view} />
            : describeFormat(roundSettings(event))}
        </span>
      </p>
    </section>
  );
}

function Countdown({ field: { starts_at, size }, clock }: FieldView) {
  const seconds = useTicking(() => starts_at === null ? null : secondsUntil(starts_at, clock));
  useOnChange(
    seconds,
    () => seconds !== null && seconds <= BEEPS && play(seconds ? "count" : "go"),
  );
  return (
    <div class="plate starting">
      <p>{seconds === null ? gettext("Finding a deal…") : gettext("Get ready")}</p>
      {seconds !== null && <span id="countdown" role="timer">{seconds || gettext("Go")}</span>}
      <p>{ngettext("%(count)s player, one deal", "%(count)s players, one deal", size)}</p>
    </div>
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
  return (
    <>
      <div class="column">
        <Spread {...view} />
        {(teams.length > 0 || event.final !== null) && (
          <div class="pair">
            {teams.length > 0 && (
              <Teams teams={teams} room={SHORT_ROWS} caption={gettext("as it stands")} />
            )}
            {event.final !== null && <InLine {...view} field={ranked} places={event.final} />}
          </div>
        )}
      </div>
      <Leaders {...view} field={ranked} />
    </>
  );
}

function Spread({ field: { spread, playing, size } }: FieldView) {
  const bars = barsOf(spread);
  const tallest = Math.max(1, ...bars.map(({ players }) => players));
  const finished = bars.at(-1)!.players;
  const stopped = size - playing - finished;
  return (
    <div id="field" class="plate grows">
      <p class="figures">
        <b>{ngettext("%(count)s still playing", "%(count)s still playing", playing)}</b>{" "}
        {stopped > 0 && <span>{ngettext("%(count)s stopped", "%(count)s stopped", stopped)}</span>}
        {" "}
        <b class="onward">{ngettext("%(count)s finished", "%(count)s finished", finished)}</b>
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

function Leaders({ field }: FieldView) {
  const rows = withCardsHome(field).slice(0, ROWS);
  return (
    <div id="leaders" class="plate">
      <h2>{gettext("Leading this round")}</h2>
      {!rows.length && <p class="nobody">{gettext("Nobody has a card home yet.")}</p>}
      <table class="ranks">
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <td class="rank">{placeName(row.place)}</td>
              <th scope="row" class={sizeOf(row)}>
                <Name of={row} />
              </th>
              <td class={classes("score", row.status === "won" && "onward")}>
                {row.status === "won" ? raceTime(row.best_ms) : cardCount(row.best)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** By the evening's table. In the first round there is none, so by the round itself. */
function InLine({ event, field, places }: FieldView & { places: number }) {
  const hasTable = event.standings.length > 0;
  const rows: (Api.EveningRow | Api.FieldRow)[] = hasTable
    ? event.standings.filter(({ finalist }) => finalist)
    : withCardsHome(field).filter(({ place }) => place <= places);
  return (
    <div id="in-line" class="plate">
      <h2>{gettext("In line for the final")}</h2>
      <table class="ranks">
        <tbody>
          {inTurn(rows, { room: SHORT_ROWS, staying: 0 }, useTurn()).map((row, index) => (
            <tr key={index} class="through">
              <td class="rank">{placeName(row.place)}</td>
              <th scope="row" class={sizeOf(row)}>
                <Name of={row} />
              </th>
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        {labels(
          hasTable && tableTitle(event),
          ngettext("%(count)s place", "%(count)s places", places),
        )}
      </small>
    </div>
  );
}
