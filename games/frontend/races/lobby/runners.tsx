/** Who is at a race's starting line. */

import { formatNumber, gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { rowAttributes } from "../rows.tsx";
import { describeSeats, hostOf, mayAddBot } from "../seating.ts";
import type { RaceView } from "../view.ts";
import { LineUp } from "./parts.tsx";
import { Seat } from "./seats.tsx";

/** With more people than this, only the sheet of players offers a bot. */
const FEW = 3;

export const rolesOf = (row: Api.Standing, { race, me, away }: RaceView) => [
  row === me.seat && pgettext("role", "you"),
  row === hostOf(race, away) && pgettext("role", "host"),
  row.bot_rating !== null && formatNumber(row.bot_rating),
];

export function readinessOf({ player, ready }: Api.Standing, { away }: RaceView) {
  if (away.includes(player)) return gettext("Away");
  return ready ? gettext("Ready") : gettext("Not ready");
}

export function Runners({ onAddBot, ...view }: RaceView & { onAddBot(): void }) {
  const { race, me } = view;
  const count = race.standings.length + race.awaited.length;
  const offersBot = me.isHost && mayAddBot(race) && count <= FEW;
  return (
    <LineUp count={count + Number(offersBot)} caption={describeSeats(race)}>
      <ol id="seats">
        {race.standings.map((row) => (
          <Seat
            key={row.player}
            {...rowAttributes(row, view, row.ready && "ready")}
            person={row}
            isOwn={row === me.seat}
            roles={rolesOf(row, view)}
            readiness={readinessOf(row, view)}
          />
        ))}
      </ol>
      <ul id="awaited" aria-label={gettext("From the last race")}>
        {race.awaited.map((person) => (
          <Seat
            key={person.player}
            class="away"
            person={person}
            readiness={gettext("Not here yet")}
          />
        ))}
      </ul>
      {offersBot && (
        <button class="icon free-seat" onClick={onAddBot}>{gettext("Add a bot")}</button>
      )}
    </LineUp>
  );
}
