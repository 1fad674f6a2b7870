/** All boards played again on one clock. */

import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "../../common/classes.ts";
import { useOnChange } from "../../common/hooks.ts";
import { gamesOf, isHeat, isOwn } from "../../common/players.ts";
import { grownPile } from "../../table/board.ts";
import { ToolPanel } from "../results/tools.tsx";
import type { RaceView } from "../view.ts";
import { BoardItem, useDrawnPlayers } from "../watch/boards.tsx";
import { ALL, FollowSelect, useFollowing } from "../watch/following.tsx";
import { Chart } from "./chart.tsx";
import { Compare, type Jump, jumpToNextLead, jumpToParting } from "./compare.tsx";
import type { ReplayLog } from "./log.ts";
import { usePlayback } from "./playback.ts";
import { type RaceSteps, Timeline } from "./timeline.ts";
import { MoveCaption, Transport } from "./transport.tsx";

interface ReplayProps<Log> extends RaceView {
  log: Log;
  /** Renders what can be done with the position after `seq` moves of a game. */
  offerFrom(game: Api.Standing, seq: number): ComponentChildren;
}

export function Replay({ log, onRetry, ...props }: ReplayProps<ReplayLog> & { onRetry(): void }) {
  return (
    <ToolPanel id="replay" title={gettext("How it went")}>
      {isHeat(props.race) && <p class="help">{gettext("These are some of the round’s games.")}</p>}
      {log === "loading" && <p class="empty">{gettext("Loading the replay…")}</p>}
      {log === "failed" && <LogFailed onRetry={onRetry} />}
      {typeof log === "object" && <Player {...props} log={log} />}
    </ToolPanel>
  );
}

export const LogFailed = ({ onRetry }: { onRetry(): void }) => (
  <div class="buttons">
    <p role="alert">{gettext("The moves did not load.")}</p>
    <button onClick={onRetry}>{gettext("Try again")}</button>
  </div>
);

function Player({ log, offerFrom, ...view }: ReplayProps<RaceSteps>) {
  const { race, you } = view;
  const games = useGamesInFirstOrder(race);
  const own = games.find((game) => isOwn(game, race, you)) ?? games[0];
  const pairWith = (rival: string) =>
    new Timeline(log, [own, ...games.filter(({ player }) => player === rival)]);

  const [rival, setRival] = useState("");
  const whole = useMemo(() => new Timeline(log, games), [games]);
  const timeline = useMemo(() => rival ? pairWith(rival) : whole, [rival, whole]);
  const playback = usePlayback(timeline);
  const { made } = playback;
  const list = useRef<HTMLUListElement>(null);
  const following = useFollowing(ALL, list);

  // What the last jump of the comparison showed. It holds until the replay moves on.
  const [lastJump, setLastJump] = useState<Jump | null>(null);
  const jump = lastJump?.made === made ? lastJump : null;
  useOnChange(made, () => setLastJump(jump));
  function show(to: Jump, on = timeline) {
    playback.jump(to.made, on);
    setLastJump(to);
  }
  function compareWith(player: string) {
    setRival(player);
    following.reset();
    const pair = player && pairWith(player);
    if (pair) show(jumpToParting(pair, you), pair);
    else show({ made: whole.length, text: "" }, whole);
  }

  const { rows, boards } = useMemo(() => timeline.at(made), [timeline, made]);
  const followed = following.among(rows);
  // At a replay's speed, boards that changed places with the lead could not be followed by eye.
  const shown = timeline.games.flatMap(({ row: { player } }, index) => {
    if (followed && player !== followed) return [];
    if (jump?.nextMoves) return nextMoveOf(timeline, index, jump.nextMoves[index]);
    const row = rows.find((each) => each.player === player)!;
    return { row, board: boards[player], ringed: undefined };
  });
  const drawn = useDrawnPlayers(list, shown.map(({ row }) => row));
  const items = useMemo(() =>
    shown.map(({ row, board, ringed }) => (
      <BoardItem
        key={row.player}
        row={row}
        context={view}
        board={drawn.includes(row.player) ? board : undefined}
        ringed={ringed}
        onFollow={following.toggle}
      />
    )), [rows, jump, following.value, String(drawn)]);

  const offered = whole.gameOf(followed ?? own.player);
  const seq = jump?.nextMoves?.[0] ?? timeline.lastMove(made, offered.row.player)?.seq ?? 0;
  const hasWon = offered.moments[seq].score >= race.target;

  return (
    <div class={classes("stack", rival !== "" && "comparing", games.length < 2 && "unranked")}>
      <Transport timeline={timeline} playback={playback} followed={followed}>
        {games.length > 1 && <FollowSelect following={following} rows={games} offersAll />}
        <MoveCaption
          race={race}
          move={timeline.lastMove(made, followed)}
          isPlaying={playback.isPlaying}
        />
      </Transport>
      <ul ref={list} class="boards">{items}</ul>
      {games.length > 1 && (
        <Compare
          rivals={games.filter((game) => game !== own)}
          rival={rival}
          isSeated={you !== null}
          text={jump?.text}
          onChoose={compareWith}
          onParting={() => show(jumpToParting(timeline, you))}
          onNextLead={() => show(jumpToNextLead(timeline, you, made))}
        />
      )}
      {/* A game that was won is offered a move short. */}
      {offerFrom(offered.row, hasWon ? seq - 1 : seq)}
      <Chart timeline={whole} race={race} you={you} ms={playback.ms} />
    </div>
  );
}

/** The race's games as they are now. Voiding one changes the places, but moves no board. */
function useGamesInFirstOrder(race: Api.Race) {
  const [first] = useState(() => gamesOf(race));
  const current = gamesOf(race);
  const games = first.map((game) => current.find(({ player }) => player === game.player) ?? game);
  return useMemo(() => games, [JSON.stringify(games)]);
}

/** A game just after the move that follows its first `seq`, with that move's pile ringed. */
function nextMoveOf(timeline: Timeline, index: number, seq: number) {
  const { row, moments } = timeline.games[index];
  const [before, after = before] = moments.slice(seq, seq + 2);
  return {
    row: { ...row, ...after, status: "playing" as const },
    board: after.board,
    ringed: grownPile(before.board, after.board),
  };
}
