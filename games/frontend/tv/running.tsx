/** A race on the big screen, from its countdown to its last move. */

import { useLayoutEffect } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../common/classes.ts";
import { namesOrCount } from "../common/format.ts";
import { gamesOf, keyOf } from "../common/players.ts";
import { useStragglerNote } from "../idle/stragglers.tsx";
import { Countdown } from "../races/clocks.tsx";
import type { Highlight } from "../races/highlights.ts";
import { explainLead, goalOf } from "../races/lead.ts";
import { countsOf, rowAttributes } from "../races/rows.tsx";
import { isDealing, sceneOf } from "../races/scene.ts";
import { describeFormat } from "../races/terms.ts";
import type { RaceView } from "../races/view.ts";
import { useRing } from "../races/watch/boards.tsx";
import { boardOf, useChances, useLastMove, useSteadyOrder } from "../races/watch/live-boards.tsx";
import { cardsOf, MASKED, PILES } from "../table/board.ts";
import { CardTable } from "../table/card-table.tsx";
import { Fitted, FittedName } from "./fitted.tsx";
import { Announcement, Caption } from "./frame.tsx";
import { useTurn } from "./in-turns.tsx";
import { People, WALL } from "./people.tsx";
import { inTurn } from "./rotation.ts";
import { Track } from "./track.tsx";
import { absentFrom, awaitedInRace } from "./waiting.ts";

const LANES = { room: 10, staying: 5 };
/** So few lanes go across the top, and leave room for two boards. */
const FEW_LANES = 3;
/** More boards than are shown are followed, for the news, and to be ready for a new leader. */
const FOLLOWED = 8;

export function Starting(view: RaceView) {
  const { race, away } = view;
  const tiles = race.standings.map((person) =>
    away.includes(person.player)
      ? { person, state: "absent" as const, note: gettext("Not here") }
      : { person }
  );
  return (
    <section class="gathering" aria-label={gettext("Race")}>
      <Announcement>
        {isDealing(race) ? <h2>{gettext("Finding a deal…")}</h2> : <Countdown {...view} />}
      </Announcement>
      <div class="plate titled">
        <h2>
          <Fitted>{goalOf(race)}</Fitted>
        </h2>
        <People id="names" tiles={inTurn(tiles, WALL, useTurn())} />
      </div>
      <Caption>{describeFormat(race)}</Caption>
    </section>
  );
}

interface Highlights {
  news?: Highlight;
  /** It lies over what the room is waiting for. */
  banner?: Highlight | null;
}

export function Running({ news, banner, ...view }: RaceView & Highlights) {
  const { race, away, seesBoards, live } = view;
  const absent = absentFrom(race, away);
  const rows = gamesOf(race).filter((row) => !absent.includes(row));
  const hasEnded = ({ status }: Api.Standing) => Number(status !== "playing");
  const inPlayFirst = [...rows].sort((a, b) => hasEnded(a) - hasEnded(b));
  const followed = seesBoards ? inPlayFirst.slice(0, FOLLOWED).map(keyOf).sort() : [];
  useLayoutEffect(() => live.look(followed));
  const chances = useChances(view, followed);
  const isFew = rows.length <= FEW_LANES;
  const shown = useSteadyOrder(inPlayFirst).slice(0, isFew ? 2 : 1);
  const lanes = inTurn(rows, LANES, useTurn());
  return (
    <section
      class={classes("running", seesBoards && (isFew ? "above-boards" : "beside-board"))}
      style={{ "--rows": lanes.length }}
      aria-label={gettext("Race")}
    >
      <div class="column">
        <Track rows={lanes} view={view} chances={chances} />
        {absent.length > 0 && (
          <p id="absent" class="plate">
            <Fitted>{gettext("Not here: %(names)s", { names: namesOrCount(absent) })}</Fitted>
          </p>
        )}
      </div>
      {seesBoards && (
        <ul class="leaders" inert>
          {shown.map((row) => <Board key={row.player} row={row} view={view} />)}
        </ul>
      )}
      <RaceCaption {...view} news={news} banner={banner} shown={seesBoards ? shown : []} />
    </section>
  );
}

/** Who keeps the room waiting, if anyone does. */
export function useWaitForPlayers(view: RaceView) {
  const note = useStragglerNote(view);
  return note || sceneOf(view) === "watching" && awaitedInRace(view.race, view.away);
}

function RaceCaption(
  { news, banner, shown, ...view }: RaceView & Highlights & { shown: Api.Standing[] },
) {
  const { race } = view;
  const wait = useWaitForPlayers(view);
  const hasMasked = shown.map((row) => boardOf(row.player, view))
    .some((board) => board && PILES.some((pile) => cardsOf(board, pile).includes(MASKED)));
  const notes = [
    hasMasked && gettext("A “?” stays hidden until all who are racing have seen it."),
    news?.text,
  ];
  return (
    <Caption notes={banner && wait ? [wait] : notes}>
      {banner?.kind === "won" && race.ends_at
        ? gettext("The rest have until the clock runs out.")
        : explainLead(gamesOf(race)) || describeFormat(race)}
    </Caption>
  );
}

function Board({ row, view }: { row: Api.Standing; view: RaceView }) {
  const board = boardOf(row.player, view);
  const move = useLastMove(board, row.restarts);
  const marks = useRing(move?.pile);
  return (
    <li {...rowAttributes(row, view, "plate")}>
      <h2>
        <FittedName of={row} />
      </h2>
      <p>
        {/* A move of masked cards says little. */}
        <Fitted>{view.race.watch !== "masked" && move?.words || countsOf(row)}</Fitted>
      </p>
      {board && <CardTable class="board" board={board} marks={marks} />}
    </li>
  );
}
