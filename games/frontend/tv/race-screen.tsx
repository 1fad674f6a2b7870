/** A race's big screen. It is opened once, and goes from lobby to podium, and on to each rematch. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../common/classes.ts";
import { Crown } from "../common/crown.tsx";
import { placeName, resultOf, verdictOf } from "../common/format.ts";
import { useBodyData, useHasLasted } from "../common/hooks.ts";
import { Name } from "../common/name.tsx";
import { OfflineNotice } from "../common/notices.tsx";
import { gamesOf, keyOf } from "../common/players.ts";
import { useRedirect } from "../common/router.tsx";
import { variantName } from "../common/site.ts";
import { raceUrl } from "../common/urls.ts";
import { Countdown, countdownCaption, RaceClock } from "../races/clocks.tsx";
import { Banner, Glow, StartCues, useHighlights } from "../races/cues.tsx";
import type { Highlight } from "../races/highlights.ts";
import { PlayedOutNote, ResumedNotice, TimeMayReturn } from "../races/notes.tsx";
import { hasPodium, RacePodium, STEPS } from "../races/results/podium.tsx";
import { rowAttributes } from "../races/rows.tsx";
import { isDealing, sceneOf } from "../races/scene.ts";
import { describeSeats } from "../races/seating.ts";
import { Standings } from "../races/standings.tsx";
import { describeFormat, formatName } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { LiveBoard, useSteadyOrder } from "../races/watch/live-boards.tsx";
import { Ticker } from "../races/watch/ticker.tsx";
import { roundLabel, SeriesTable, useSeries } from "../rematches/series.tsx";
import { isTransparent, ScanToJoin, screenUrl, useTurn } from "./parts.tsx";
import { fieldSize, inTurn } from "./rotation.ts";

const LANES = { room: 10, staying: 5 };
/** A shared board has a lane of its own. */
const PARTNERS = { room: 9, staying: 0 };
const OTHER_PLACES = { room: 3, staying: 0 };
/** However soon the rematch is made, the room gets to see the podium. */
const PODIUM_MS = 8000;
/** More boards than are shown are followed, for the ticker, and to be ready for a new leader. */
const FOLLOWED = 8;
/** A longer name has smaller letters, and may take two lines. */
const LONG_EVENT_NAME = 18;

/** What an event adds to the screen of one of its rounds. */
interface OfEvent {
  name?: string;
  round?: string;
  /** What follows the results. */
  onward?: ComponentChildren;
  message?: ComponentChildren;
}

export function RaceScreen({ name, round, onward, message, ...view }: RaceView & OfEvent) {
  const { race, connection } = view;
  const scene = sceneOf(view);
  const series = useSeries(view, { showsFirstRace: true });
  const { latest, banner } = useHighlights(view);
  useBodyData("scene", scene);

  const hasShownPodium = useHasLasted(scene === "results", PODIUM_MS);
  // With the server out of reach, the next race would be a blank screen.
  const mayGoOn = connection === "connected" && (hasShownPodium || scene !== "results");
  const next = mayGoOn && race.rematch;
  useRedirect(next ? screenUrl(raceUrl(next)) : null);

  return (
    <main
      class={classes("tv", isTransparent() && "transparent")}
      data-watch={race.watch}
      data-field={fieldSize(race.standings.length)}
    >
      <StartCues {...view} />
      <header>
        <Crown />
        <h1>
          {race.event || name ? <EventName name={name} /> : variantName(race.variant)} {round
            ? <small class="onward">{round}</small>
            : <small>{labels(formatName(race), roundLabel(race, series))}</small>}
        </h1>
        <div role="status">
          {connection === "reconnecting" ? <OfflineNotice /> : <TimeMayReturn {...view} />}
          <ResumedNotice {...view} />
          <Banner {...view} highlight={banner} />
        </div>
        {scene === "results" && !race.round && (
          <p class="onward">
            {race.rematch ? gettext("Rematch coming up") : gettext("Press Rematch to go again")}
          </p>
        )}
        {onward && <p class="onward">{onward}</p>}
        {scene === "watching" && (
          <b>
            <RaceClock {...view} />
          </b>
        )}
      </header>
      {message}
      {scene === "lobby" && <Gathering {...view} />}
      {(scene === "countdown" || scene === "watching") && <Running {...view} highlights={latest} />}
      {scene === "results" && <Ending {...view} series={series} />}
      {(scene === "cancelled" || scene === "gone") && (
        <section class="plate starting">
          <h2>{gettext("This race is off")}</h2>
          {scene === "cancelled" && !race.round && (
            <p>{gettext("If there is a rematch, this screen goes on to it.")}</p>
          )}
        </section>
      )}
      <Glow highlight={banner} />
    </main>
  );
}

const EventName = ({ name = "" }) => (
  <bdi class={classes("event-name", name.length > LONG_EVENT_NAME && "long")}>{name}</bdi>
);

function Gathering(view: RaceView) {
  const { race } = view;
  return (
    <section class="gathering" aria-label={gettext("Lobby")}>
      {/* A stream's viewers are strangers, unless the host has listed the race. */}
      {(race.listed || !isTransparent()) && <ScanToJoin path={raceUrl(race.code)} />}
      <div class="plate">
        <h2>
          {gettext("Players")} <small>{describeSeats(race)}</small>
        </h2>
        <ol id="names" class="names">
          {race.standings.map((row) => (
            <li key={row.player} {...rowAttributes(row, view, row.ready && "ready")}>
              <Name of={row} />
              <span class="unseen">{row.ready ? gettext("Ready") : gettext("Not ready")}</span>
            </li>
          ))}
        </ol>
      </div>
      <p class="plate strip">{describeFormat(race)}</p>
    </section>
  );
}

function Running({ highlights, ...view }: RaceView & { highlights: Highlight[] }) {
  const { race, seesBoards } = view;
  const turn = useTurn();
  return (
    <section class="running" aria-label={gettext("Race")}>
      <Standings {...view} rows={inTurn(race.standings, race.together ? PARTNERS : LANES, turn)} />
      {race.status === "countdown" && (
        <div class="plate starting">
          <p>
            {isDealing(race)
              ? gettext("Finding a deal…")
              : countdownCaption(race, gettext("Get ready"))}
          </p>
          {!isDealing(race) && <Countdown {...view} />}
        </div>
      )}
      {race.status === "running" && seesBoards && <LeadersBoards {...view} />}
      <div class="plate strip">
        <Ticker highlights={highlights} race={race} />
        <p>{describeFormat(race)}</p>
      </div>
    </section>
  );
}

function LeadersBoards(view: RaceView) {
  const { race, live } = view;
  const hasEnded = ({ status }: Api.Standing) => Number(status !== "playing");
  const inPlayFirst = [...gamesOf(race)].sort((a, b) => hasEnded(a) - hasEnded(b));
  useLayoutEffect(() => live.look(inPlayFirst.slice(0, FOLLOWED).map(keyOf).sort()));
  const room = fieldSize(race.standings.length) === "small" ? 2 : 1;
  return (
    <div class="leaders" inert>
      <ul class="boards live">
        {useSteadyOrder(inPlayFirst).slice(0, room).map((row) => (
          <LiveBoard key={row.player} row={row} view={view} />
        ))}
      </ul>
    </div>
  );
}

function Ending({ series, ...view }: RaceView & { series: Api.Series }) {
  const { race } = view;
  const others = inTurn(gamesOf(race).slice(STEPS), OTHER_PLACES, useTurn());
  return (
    <section class="ending" aria-label={gettext("Results")}>
      <div class="plate winners">
        <div>
          <h2>{verdictOf(race)}</h2>
          <PlayedOutNote {...view} />
        </div>
        <RacePodium race={race} />
      </div>
      {hasPodium(race) && !race.round && (
        <div class="plate" id="series">
          <h2>{gettext("Points so far")}</h2>
          <SeriesTable series={series} you={null} />
        </div>
      )}
      <div class="plate strip">
        <ol id="rest" class="rest" aria-label={gettext("Other places")}>
          {others.map((row) => (
            <li key={row.player} {...rowAttributes(row, view)}>
              <span class="place">{placeName(row.place)}</span> <Name of={row} />{" "}
              <span class="result">{resultOf(row)}</span>
            </li>
          ))}
        </ol>
        <p>{describeFormat(race)}</p>
      </div>
    </section>
  );
}
