/** The big screen's lanes. */

import { useRef } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { raceTime } from "../common/format.ts";
import { useOnChange } from "../common/hooks.ts";
import { BareName } from "../common/name.tsx";
import { GLIDE, Lane } from "../races/lane.tsx";
import { isPlacedByTime } from "../races/lead.ts";
import { conditionOf, countsOf, rowAttributes } from "../races/rows.tsx";
import type { RaceView } from "../races/view.ts";
import { ChanceBadge } from "../races/watch/chance-badge.tsx";
import type { Chance } from "../races/watch/chances.ts";
import { reducedMotion } from "../table/cards.ts";
import { Fitted } from "./fitted.tsx";
import { Medal } from "./ranks.tsx";

interface TrackProps {
  rows: Api.Standing[];
  view: RaceView;
  chances: Map<string, Chance>;
}

export const Track = ({ rows, view, chances }: TrackProps) => (
  <ol id="standings" class="racers" aria-label={gettext("Standings")}>
    {rows.map((row, index) => (
      <Racer
        key={row.player}
        row={row}
        index={index}
        view={view}
        chance={chances.get(row.player)}
      />
    ))}
  </ol>
);

interface RacerProps {
  row: Api.Standing;
  index: number;
  view: RaceView;
  chance?: Chance;
}

function Racer({ row, index, view, chance }: RacerProps) {
  const { race, seesBoards } = view;
  const item = useRef<HTMLLIElement>(null);
  const glides = !reducedMotion.matches;
  useOnChange(index, (before) => {
    const transform = [`translateY(${100 * (before - index)}%)`, "none"];
    if (glides) item.current?.animate({ transform }, GLIDE);
  });
  return (
    <li ref={item} {...rowAttributes(row, view, "plate")}>
      {!race.together && <Medal place={row.best ? row.place : null} />}
      <span class="who">
        <Fitted>
          <BareName of={row} />
        </Fitted>
      </span>
      <Lane of={row} best={row.best} score={row.score} target={race.target} glides={glides} />
      <span class="remark">
        <Fitted>
          {chance ? <ChanceBadge chance={chance} /> : remarkOn(row, view)}
        </Fitted>
      </span>
      {!seesBoards && (
        <span class="counts">
          <Fitted>{countsOf(row)}</Fitted>
        </span>
      )}
    </li>
  );
}

function remarkOn(row: Api.Standing, view: RaceView) {
  const time = raceTime(row.best_ms);
  if (row.status === "won") return <b>{time}</b>;
  const isByTime = isPlacedByTime(row, view.race.standings);
  return labels(conditionOf(row, view), isByTime && gettext("at %(time)s", { time }));
}
