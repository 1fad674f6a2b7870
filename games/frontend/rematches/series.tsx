/** The chain of rematches that a race is in, and its table of points. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useLatest, useListener } from "../common/hooks.ts";
import { includesPlayer } from "../common/players.ts";
import { request } from "../live/api.ts";
import type { RaceFrame } from "../live/frames.ts";
import { Link } from "../live/link.ts";
import { socketPath } from "../live/race.ts";
import { isUnderWay } from "../races/scene.ts";
import { roundName } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { PointsTable, RaceHeading, Scroller } from "./points.tsx";

/**
 * Reads the series between races, and again whenever a socket shows that it may have changed.
 * Every page asks at the finish, so one that would show nothing of the answer does not.
 */
export function useSeries({ race, connection }: RaceView, { showsFirstRace = false } = {}) {
  const [series, setSeries] = useState<Api.Series>({ races: [], standings: [] });
  /** The race as it was last seen. Null makes the next frame read the series. */
  const seen = useRef<Api.Race>(null);
  const requests = useRef(0);

  async function load() {
    const number = ++requests.current;
    const { answer } = await request<Api.Series>("GET", `races/${race.code}/series/`);
    if (!answer) seen.current = null;
    else if (number === requests.current) setSeries(answer);
  }

  const isOnlyRace = series.races.length === 1 && !race.rematch;
  const isShown = race.round === null && (showsFirstRace || !isOnlyRace);
  const isWanted = isShown && connection === "connected" && !isUnderWay(race);
  useEffect(() => {
    const before = seen.current;
    seen.current = isWanted ? race : null;
    if (isWanted && mayHaveChanged(series, before, race)) load();
  }, [race, isWanted]);

  // This race's socket says nothing of later ones, so the page listens to the newest too.
  const newest = series.races.at(-1)?.code;
  useSnapshots(newest && newest !== race.code ? newest : null, (before, after) => {
    const isAsKnown = !before && !after.rematch && after.status === series.races.at(-1)?.status;
    if (!isAsKnown && mayHaveChanged(series, before, after)) load();
  });

  useListener(document, "visibilitychange", () => {
    if (isWanted && !document.hidden && series.races.length > 1) load();
  });
  return series;
}

function mayHaveChanged(series: Api.Series, before: Api.Race | null, after: Api.Race) {
  if (!before || before.status !== after.status || before.rematch !== after.rematch) return true;
  const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  // When a result is voided, the server sends the later races again, though they are unchanged.
  if (isSame(before, after)) return true;
  if (after.status === "finished") return !isSame(before.standings, after.standings);
  // A new player whom the table does not know may be a guest who has signed up.
  const known = [...before.standings, ...series.standings];
  return series.standings.length > 0 &&
    after.standings.some(({ player }) => !includesPlayer(known, player));
}

/** Listens to a race as a spectator who looks at no board. `before` is null on a new socket. */
function useSnapshots(
  code: string | null,
  onSnapshot: (before: Api.Race | null, after: Api.Race) => void,
) {
  const latest = useLatest(onSnapshot);
  useLayoutEffect(() => {
    if (!code) return;
    let last: Api.Race | null = null;
    const link = new Link<RaceFrame>(socketPath(code, true), {
      message(frame) {
        if (frame.type !== "snapshot") return;
        if (!last) link.send({ type: "look", players: [] });
        latest.current(last, frame.race);
        last = frame.race;
      },
      pong() {},
      lost: () => last = null,
    });
    return () => link.close();
  }, [code]);
}

/** Such as "round 2" or "race 3". A first race has none. */
export function roundLabel(race: Api.Race, { races }: Api.Series) {
  if (race.round) return roundName(race);
  const earlier = races.slice(0, races.findIndex(({ code }) => code === race.code));
  const number = earlier.filter(({ status }) => status === "finished").length + 1;
  return number > 1 && gettext("race %(number)s", { number });
}

function SeriesTable({ series, you }: { series: Api.Series; you: string | null }) {
  const finished = [...series.races.entries()].filter(([, { status }]) => status === "finished");
  return (
    <PointsTable
      rows={series.standings}
      you={you}
      headings={finished.map(([, { code }], index) => (
        <RaceHeading key={index} number={index + 1} code={code} />
      ))}
      cellsOf={({ by_race }) => finished.map(([index]) => by_race[index])}
    />
  );
}

export function SeriesPanel({ series, race, me }: RaceView & { series: Api.Series }) {
  return series.races.length > 1 && series.standings.length > 1 && !race.together && (
    <section id="series" class="panel sheet" aria-labelledby="series-title">
      <h2 id="series-title">
        {gettext("Points so far")}{" "}
        <small>{gettext("One for playing, and one for each rival beaten")}</small>
      </h2>
      <Scroller label={gettext("Points by race")}>
        <SeriesTable series={series} you={me.player} />
      </Scroller>
    </section>
  );
}
