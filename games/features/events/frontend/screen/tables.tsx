/** The screen's tables: of players, with the cut for the final, and of teams. */

import { Fragment } from "preact";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { placeName } from "@/games/frontend/common/format.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import type { Named } from "@/games/frontend/common/players.ts";
import { RaceHeading } from "@/games/frontend/rematches/points.tsx";
import { useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, gapsIn, isRunning } from "../state.ts";
import { aroundTheCut, inColumns, lastFinalist } from "./figures.ts";

export const ROWS = 10;
const ROUND_COLUMNS = 4;
const LONG_NAME = 14;

/** The class of a name in a narrow column, where a long one has smaller letters. */
export const sizeOf = ({ name, mark = "" }: Named) =>
  name.length + mark.length > LONG_NAME ? "long" : "";

/** The evening's. A `wide` one has the rounds' points, which add up to each total. */
export function PlayersTable({ event, wide = false }: EventView & { wide?: boolean }) {
  const { standings } = event;
  const cut = isRunning(event) ? lastFinalist(standings) : undefined;
  const hadFinal = standings.some(({ final_place }) => final_place);
  const columnsOf = (row: Api.EveningRow) => wide ? inColumns(row.by_round, ROUND_COLUMNS) : [];
  const columns = columnsOf(standings[0]);
  const showsTeams = wide && columns.length <= ROUND_COLUMNS / 2;
  const shown = aroundTheCut(standings, ROWS, useTurn());
  const gaps = gapsIn(shown);
  const isPassedOver = (row: Api.EveningRow) =>
    cut && !row.finalist && standings.indexOf(row) < standings.indexOf(cut);
  return (
    <table class="ranks">
      <thead>
        <tr>
          <th scope="col">{gettext("Place")}</th>
          <th scope="col">{gettext("Player")}</th>
          {columns.map(({ from, to }) => (
            <th key={to} scope="col">
              {from === to
                ? <RaceHeading number={to} />
                : gettext("R%(from)s–%(to)s", { from, to })}
            </th>
          ))}
          {hadFinal && <th scope="col">{gettext("Final")}</th>}
          <th scope="col">{gettext("Points")}</th>
        </tr>
      </thead>
      <tbody>
        {shown.map((row, index) => (
          <Fragment key={row.player}>
            <tr
              class={classes(cut && row.finalist && "through", gaps.includes(index) && "after-gap")}
            >
              <td class="rank">{placeName(row.place)}</td>
              <th scope="row" class={sizeOf(row)}>
                {isPassedOver(row) && <span class="away">{gettext("Not here")}</span>}
                <Name of={row} /> {showsTeams && row.team && <bdi class="tag">{row.team}</bdi>}
              </th>
              {columnsOf(row).map(({ to, points }) => (
                <td key={to} class="part">{points === null ? "–" : formatNumber(points)}</td>
              ))}
              {hadFinal && <td class="onward">{row.final_place && placeName(row.final_place)}</td>}
              <td class="score">{formatNumber(row.points)}</td>
            </tr>
            {row === cut && (
              <tr id="cut">
                <td colSpan={columns.length + 3}>
                  <span>{gettext("The cut for the final")}</span>
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

interface TeamsProps {
  teams: Pick<Api.TeamPoints, "name" | "place" | "points">[];
  room: number;
  caption?: string;
}

export function Teams({ teams, room, caption }: TeamsProps) {
  return (
    <div id="teams" class="plate grows">
      <h2>
        {gettext("Teams")} <small>{caption}</small>
      </h2>
      <table class="ranks">
        <tbody>
          {inTurn(teams, { room, staying: Math.floor(room / 2) }, useTurn()).map((team) => (
            <tr key={team.name}>
              <td class="rank">{placeName(team.points ? team.place : null)}</td>
              <th scope="row" class={sizeOf(team)}>
                <bdi>{team.name}</bdi>
              </th>
              <td class="score">{formatNumber(team.points)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
