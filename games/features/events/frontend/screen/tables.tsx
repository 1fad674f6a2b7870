/** The screen's tables: of players, with the cut for the final, and of teams. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { placeName } from "@/games/frontend/common/format.ts";
import {
  type Column,
  pointsColumn,
  Ranks,
  roundColumns,
  TABLE,
} from "@/games/frontend/tv/ranks.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { isRunning, type LiveEvent } from "../state.ts";
import { describeCounting, describeRoundScoring, tableTitle } from "../words.ts";
import { aroundTheCut, lastFinalist } from "./figures.ts";

const ROUND_COLUMNS = 4;

const finalColumn: Column<Api.EveningRow> = {
  heading: gettext("Final"),
  kind: "final",
  cell: ({ final_place }) => final_place ? placeName(final_place) : "",
};

const totalColumn: Column<Api.EveningRow> = {
  ...pointsColumn,
  isMinor: ({ final_place }) => Boolean(final_place),
};

interface PointsProps {
  event: LiveEvent;
  turn: number;
  /** With the rounds' points, which add up to each total. */
  wide?: boolean;
}

export function Points({ event, turn, wide }: PointsProps) {
  const { standings } = event;
  const cut = isRunning(event) ? lastFinalist(standings) : undefined;
  const rounds = wide ? roundColumns(standings, (row) => row.by_round, ROUND_COLUMNS) : [];
  const final = standings.some(({ final_place }) => final_place) ? [finalColumn] : [];
  function noteOf(row: Api.EveningRow) {
    const isPassedOver = cut && !row.finalist && standings.indexOf(row) < standings.indexOf(cut);
    return isPassedOver && <small>{gettext("Not here")}</small>;
  }
  return (
    <Ranks
      id="points"
      title={tableTitle(event)}
      rule={wide && describeRoundScoring()}
      rows={cut ? aroundTheCut(standings, TABLE.room, turn) : inTurn(standings, TABLE, turn)}
      columns={[...rounds, ...final, totalColumn]}
      noteOf={noteOf}
      cut={cut}
    />
  );
}

interface TeamsProps {
  event: LiveEvent;
  teams: Pick<Api.TeamPoints, "name" | "place" | "points">[];
  turn: number;
  room?: number;
  title?: string;
}

export const Teams = (
  { event, teams, turn, room = TABLE.room, title = gettext("Teams") }: TeamsProps,
) => (
  <Ranks
    id="teams"
    title={title}
    rule={describeCounting(event)}
    rows={inTurn(teams, { room, staying: Math.floor(room / 2) }, turn)
      .map((team) => ({ ...team, place: team.points ? team.place : null }))}
    columns={[pointsColumn]}
  />
);
