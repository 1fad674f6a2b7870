/** A game's moves and time in figures, beside its rival's. */

import { Fragment } from "preact";
import { formatNumber, gettext } from "@/emperor_site/frontend/i18n.ts";
import { formatTenths, labels } from "@/emperor_site/frontend/intl.ts";
import { clockFace } from "@/games/frontend/common/format.ts";
import { nameOf } from "@/games/frontend/common/players.ts";
import { captionOf } from "@/games/frontend/races/replay/captions.ts";
import { boardsAlong } from "@/games/frontend/races/replay/steps.ts";
import type { RaceSteps } from "@/games/frontend/races/replay/timeline.ts";
import { longestThinks, sharesOf } from "./spending.ts";

const THINKS = 3;

export function TimeTable({ log, games }: { log: RaceSteps; games: Api.Standing[] }) {
  const shares = games.map(({ player }) => sharesOf(log.games[player]));
  const rows = [
    ["stood", gettext("Kept")],
    ["undone", gettext("Undone")],
    ["givenUp", gettext("Earlier tries")],
    ["all", gettext("In all")],
  ] as const;
  const steps = log.games[games[0].player];
  const moments = boardsAlong(log.board, steps).map((board) => ({ board }));
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">{gettext("Moves")}</th>
            {games.map((game) => (
              <th key={game.player} scope="col" colSpan={2}>
                <bdi>{nameOf(game)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([part, label]) => (
            <tr key={part}>
              <th scope="row">{label}</th>
              {shares.map(({ [part]: { moves, seconds } }, index) => (
                <Fragment key={index}>
                  <td>{formatNumber(moves)}</td>
                  <td>{clockFace(seconds)}</td>
                </Fragment>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <h3>{gettext("The longest thinks")}</h3>
      {longestThinks(steps, THINKS).map(({ seq, ms }) => (
        <p key={seq}>
          {labels(
            gettext("%(seconds)s s before move %(number)s", {
              seconds: formatTenths(ms / 1000),
              number: seq,
            }),
            captionOf({ steps, moments }, seq),
          )}
        </p>
      ))}
    </>
  );
}
