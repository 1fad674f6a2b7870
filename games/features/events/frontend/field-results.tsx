/** The places of a round of heats: so far, for whoever is not playing, and when it is over. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels, SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { placeAmong, resultOf, verdictOf } from "@/games/frontend/common/format.ts";
import { PlaceRow, PlacesHead } from "@/games/frontend/common/places.tsx";
import { isHeat } from "@/games/frontend/common/players.ts";
import { variantName } from "@/games/frontend/common/site.ts";
import { resultsUrl } from "@/games/frontend/common/urls.ts";
import { request } from "@/games/frontend/live/api.ts";
import { LostTimeNote } from "@/games/frontend/races/notes.tsx";
import { Finish } from "@/games/frontend/races/results/header.tsx";
import { reasonFor } from "@/games/frontend/races/results/margins.ts";
import { allHome, broughtAllHome } from "@/games/frontend/races/results/outcome.ts";
import { BestCells, BestHeadings } from "@/games/frontend/races/results/places.tsx";
import { Podium } from "@/games/frontend/races/results/podium.tsx";
import { Keepsake, ScoreRing } from "@/games/frontend/races/results/trophies.tsx";
import { roundName } from "@/games/frontend/races/terms.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";
import { headline } from "@/games/frontend/races/watch/gallery.tsx";
import { Divider, Scroller } from "@/games/frontend/rematches/points.tsx";
import { aroundYou, liveField, placeSoFar } from "./field.tsx";
import { EventLink, type Round } from "./round.tsx";
import { type EventView, gapsIn, isInRound, type LiveEvent, ownEntry, ownRow } from "./state.ts";
import { TimeUntil } from "./status.tsx";
import { Gap, TeamName } from "./tables.tsx";
import { ShowAll } from "./whole-list.tsx";

interface FieldSoFarProps extends RaceView {
  field: Api.Field | null;
  round: Round;
  chatPanel: ComponentChildren;
}

export function FieldSoFar({ field, round: { view }, chatPanel, race, me }: FieldSoFarProps) {
  const you = me.seat?.player ?? view?.event.you ?? null;
  const own = field?.standings.find(({ player }) => player === you);
  const code = race.event ?? view?.event.code;
  return (
    <div class="results felt">
      <header class="finish">
        <div>
          <p class="eyebrow">{labels(variantName(race.variant), roundName(race))}</p>
          <h1>
            {field && own && placeSoFar(own)
              ? gettext("You are %(place)s so far", { place: placeAmong(own.place, field.size) })
              : me.seat
              ? gettext("The round goes on")
              : gettext("You are watching")}
          </h1>
          {me.seat && <p id="margin">{describeGame(me.seat)}</p>}
          {field && view && <StillPlaying field={field} view={view} />}
          {!me.seat && view && playsTheNextRound(view.event) && (
            <p>{gettext("You play from the next round on.")}</p>
          )}
          {!field && view && <p>{gettext("The places will be back with the connection.")}</p>}
        </div>
        {me.seat && me.seat.status !== "voided" && <ScoreRing race={race} game={me.seat} />}
      </header>
      <div class="columns">
        <div>
          {field && (
            <div class="panel sheet">
              <FieldTable
                rows={own ? aroundYou(field.standings, you) : field.standings}
                you={you}
                placeOf={placeSoFar}
              />
              <p class="help">
                {gettext("The boards stay hidden until the end.")}
              </p>
            </div>
          )}
        </div>
        {me.seat && <div>{chatPanel}</div>}
      </div>
      <div class="next-step">{code && <EventLink code={code} />}</div>
    </div>
  );
}

const playsTheNextRound = (event: LiveEvent) =>
  event.status === "running" && event.round < event.rounds && ownEntry(event)?.race === null;

const describeGame = (seat: Api.Standing) =>
  seat.status === "voided" ? reasonFor(seat, []) : headline(seat);

function StillPlaying(
  { field: { playing, ends_at }, view }: { field: Api.Field; view: EventView },
) {
  return playing > 0 && (
    <p id="still-playing">
      {ngettext("%(count)s is still playing.", "%(count)s are still playing.", playing)}
      {SENTENCE_GAP}
      {ends_at && gettextJsx("%(time)s left.", {
        time: (
          <b role="timer">
            <TimeUntil time={ends_at} clock={view.clock} />
          </b>
        ),
      })}
    </p>
  );
}

interface FieldResults {
  /** By place, and maybe with gaps. None while they are not known. */
  rows: Api.FieldRow[];
  size: number;
  /** The reader's. */
  own?: Api.FieldRow & { points?: number; race?: string };
}

/**
 * At the finish they come by the event's socket, so that a hall asks for nothing. Those of an
 * earlier round are asked for.
 */
export function useFieldResults({ race, me }: RaceView, view: EventView | null) {
  const [whole, setWhole] = useState<Api.RoundRow[] | null>(null);
  const you = me.seat?.player ?? view?.event.you;
  const heard = useRef<FieldResults>(null);
  const field = liveField(race, view);
  if (field && view && !isInRound(view.event)) {
    const own = field.standings.find(({ player }) => player === you);
    const points = ownRow(view.event)?.by_round[Number(race.round) - 1] ?? undefined;
    heard.current = { rows: field.standings, size: field.size, own: own && { ...own, points } };
  }

  const code = race.event ?? view?.event.code;
  async function loadAll() {
    const { answer } = await request<Api.RoundResults>(
      "GET",
      `events/${code}/rounds/${race.code}/`,
    );
    if (answer) setWhole(answer.standings);
  }
  const isUnheard = isHeat(race) && Boolean(code) && !heard.current && !field &&
    view !== null && view.connection !== "connecting";
  useEffect(() => void (isUnheard && loadAll()), [isUnheard]);

  const results: FieldResults = whole
    ? { rows: whole, size: whole.length, own: whole.find(({ player }) => player === you) }
    : heard.current ?? { rows: [], size: 0 };
  return { ...results, loadAll };
}

type ResultsProps = RaceView & ReturnType<typeof useFieldResults>;

export function FieldResultsHeader({ race, me: { seat }, rows, size, own }: ResultsProps) {
  const isWin = own?.place === 1 && own.best > 0;
  const isAllHome = seat && broughtAllHome(race, seat);
  const verdict = verdictOf(race, rows);
  const placing = own && gettext("You came %(place)s", { place: placeAmong(own.place, size) });
  const outcome = placing
    ? {
      headline: isAllHome ? allHome() : isWin ? gettext("You win the round!") : placing,
      reason: isAllHome ? placing : verdict,
      isWin,
    }
    : { headline: verdict, reason: seat ? describeGame(seat) : "", isWin };
  return (
    <Finish
      race={race}
      round={roundName(race)}
      outcome={outcome}
      seat={seat}
      praise={own?.points ? ngettext("+%(count)s point", "+%(count)s points", own.points) : ""}
      trophy={isAllHome
        ? <Keepsake race={race} game={seat} />
        : rows.length > 1 && rows[0].best > 0 && (
          <Podium<Api.FieldRow> rows={rows} resultOf={resultOf} />
        )}
    >
      <LostTimeNote race={race} />
    </Finish>
  );
}

export function FieldPlaces({ race, rows, size, own, loadAll }: ResultsProps) {
  return rows.length > 0 && (
    <div class="panel sheet">
      <Scroller label={gettext("Places")}>
        <FieldTable rows={rows} you={own?.player ?? null} placeOf={({ place }) => place} />
      </Scroller>
      {rows.length < size && <ShowAll count={size} onClick={loadAll} />}
      {own?.race && own.race !== race.code && (
        <p class="help">
          <a href={resultsUrl(own.race)}>{gettext("Replay and review your own game")}</a>
        </p>
      )}
    </div>
  );
}

interface FieldTableProps {
  rows: Api.FieldRow[];
  you: string | null;
  placeOf(row: Api.FieldRow): number | null;
}

function FieldTable({ rows, you, placeOf }: FieldTableProps) {
  const gaps = gapsIn(rows);
  return (
    <table>
      <PlacesHead>
        <BestHeadings />
      </PlacesHead>
      <tbody id="places">
        {rows.map((row, index) => (
          <PlaceRow
            key={row.player}
            row={row}
            place={placeOf(row)}
            you={you}
            note={
              <>
                {" "}
                {row.status === "playing" && <small>{gettext("playing")}</small>}
                <TeamName team={row.team} />
              </>
            }
            above={<Divider columns={4}>{gaps.includes(index) && <Gap />}</Divider>}
          >
            <BestCells row={row} />
          </PlaceRow>
        ))}
      </tbody>
    </table>
  );
}
