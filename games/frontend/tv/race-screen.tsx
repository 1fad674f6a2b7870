/** A race's big screen. It is opened once, and goes from lobby to podium, and on to each rematch. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { Emblem } from "../common/emblem.tsx";
import { useBodyData, useHasLasted } from "../common/hooks.ts";
import { OfflineNotice } from "../common/notices.tsx";
import { useRedirect } from "../common/router.tsx";
import { variantName } from "../common/site.ts";
import { raceUrl } from "../common/urls.ts";
import { countdownCaption, RaceClock } from "../races/clocks.tsx";
import { Glow, StartCues, useHighlights } from "../races/cues.tsx";
import type { Highlight } from "../races/highlights.ts";
import { goalOf } from "../races/lead.ts";
import { ResumedNotice, TimeMayReturn } from "../races/notes.tsx";
import { sceneOf } from "../races/scene.ts";
import { formatName } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { roundLabel, useSeries } from "../rematches/series.tsx";
import { Fitted } from "./fitted.tsx";
import { Announcement, Header, Screen, screenUrl } from "./frame.tsx";
import { Lobby } from "./lobby.tsx";
import { Results, timeForAllPlaces } from "./results.tsx";
import { Running, Starting, useWaitForPlayers } from "./running.tsx";
import { awaitedInLobby } from "./waiting.ts";

/** However soon the rematch is made, the room gets to see the podium. */
const PODIUM_MS = 8000;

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
  // Nothing is said twice, and the caption itself tells of a win.
  const news = latest[0]?.kind === "won" ? undefined : latest.find(({ id }) => id !== banner?.id);
  useBodyData("scene", scene);
  useGoOnToRematch(view, series);

  return (
    <Screen>
      <StartCues {...view} />
      <Header
        title={race.event ? name ?? "" : variantName(race.variant)}
        subtitle={round ?? labels(formatName(race), roundLabel(race, series))}
        waitingFor={onward ? <Fitted>{onward}</Fitted> : <Awaited {...view} />}
        clock={scene === "watching" && <RaceClock {...view} />}
        notices={
          <>
            {banner && scene === "watching" && <Banner key={banner.id} {...banner} race={race} />}
            {connection === "reconnecting" ? <OfflineNotice /> : <TimeMayReturn {...view} />}
            <ResumedNotice {...view} />
          </>
        }
      />
      {message}
      {scene === "lobby" && <Lobby {...view} />}
      {scene === "countdown" && <Starting {...view} />}
      {scene === "watching" && <Running {...view} news={news} banner={banner} />}
      {scene === "results" && <Results {...view} series={series} />}
      {(scene === "cancelled" || scene === "gone") && (
        <Announcement>
          <h2>{gettext("This race is off")}</h2>
        </Announcement>
      )}
      {scene === "watching" && <Glow highlight={banner} />}
    </Screen>
  );
}

/** The results stay until every place has been shown, unless the rematch begins before that. */
function useGoOnToRematch(view: RaceView, series: Api.Series) {
  const { race, connection } = view;
  const hasResults = sceneOf(view) === "results";
  const hasShownPodium = useHasLasted(hasResults, PODIUM_MS);
  const hasShownAll = useHasLasted(hasResults, timeForAllPlaces(race, series));
  const newest = series.races.at(-1);
  const hasBegun = newest?.code !== race.code && newest?.status !== "lobby";
  const isDone = !hasResults || hasShownPodium && (hasShownAll || hasBegun);
  // With the server out of reach, the next race would be a blank screen.
  const next = connection === "connected" && isDone && race.rematch;
  useRedirect(next ? screenUrl(raceUrl(next)) : null);
}

function Awaited(view: RaceView) {
  return <Fitted>{useWaitForPlayers(view) || describeWait(view)}</Fitted>;
}

function describeWait(view: RaceView) {
  const { race } = view;
  switch (sceneOf(view)) {
    case "lobby":
      return awaitedInLobby(race);
    case "countdown":
      return countdownCaption(race, gettext("Get ready"));
    case "watching":
      return goalOf(race);
    case "gone":
      return "";
  }
  if (race.round) return "";
  return race.rematch ? gettext("Rematch coming up") : gettext("Press Rematch to go again");
}

function Banner({ kind, text, player, race }: Highlight & { race: Api.Race }) {
  const about = race.standings.find((row) => row.player === player);
  return (
    <p id="highlight" data-kind={kind}>
      {about && <Emblem of={about} />}
      <Fitted>{text}</Fitted>
    </p>
  );
}
