/** Between two rounds, and between the last round and the final. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { placeName } from "@/games/frontend/common/format.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { isTransparent, useTurn } from "@/games/frontend/tv/parts.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, type LiveEvent, roundSettings } from "../state.ts";
import { describeTeamScoring, pointCount, tableTitle } from "../words.ts";
import { atTheCut } from "./figures.ts";
import { InTurns } from "./in-turns.tsx";
import { useJoinLink } from "./join-link.ts";
import { PlayersTable, ROWS, sizeOf, Teams } from "./tables.tsx";
import { describeWayToAnAccount, WayIn } from "./way-in.tsx";
import { describeCut, explainTies } from "./words.ts";

const TEAMS_ABOVE_THE_WAY_IN = 6;
const FINALISTS = { room: 16, staying: 0 };
/** So few finalists have a line each, with their teams and points. */
const FEW_FINALISTS = 5;

const finalistsOf = ({ standings }: LiveEvent) => standings.filter(({ finalist }) => finalist);

export function BetweenRounds(view: EventView) {
  const { event } = view;
  const teams = event.team_standings;
  const joinLink = useJoinLink(event.code);
  const notes = sentences(
    event.final !== null && describeCut(event.final, finalistsOf(event).length),
    explainTies(event.standings),
    describeWayToAnAccount(joinLink) || teams.length > 0 && describeTeamScoring(event),
  );
  return (
    <section class="between" aria-label={gettext("Points")}>
      <Points {...view} wide />
      {(teams.length > 0 || !isTransparent()) && (
        <div class="column">
          {teams.length > 0 && (
            <Teams teams={teams} room={isTransparent() ? ROWS : TEAMS_ABOVE_THE_WAY_IN} />
          )}
          <WayIn {...view} joinLink={joinLink} small={teams.length > 0} />
        </div>
      )}
      <p class="plate strip note">{notes || describeFormat(roundSettings(event))}</p>
    </section>
  );
}

export function BeforeTheFinal(view: EventView) {
  const { event } = view;
  const [finalists, teams] = [finalistsOf(event), event.team_standings];
  const shown = inTurn(finalists, FINALISTS, useTurn());
  return (
    <section class="between" aria-label={gettext("The final")}>
      <div id="finalists" class="plate">
        <h2>
          {finalists.length
            ? ngettext("The %(count)s finalist", "The %(count)s finalists", finalists.length)
            : gettext("A final needs two players who are here")}
        </h2>
        <ol class={finalists.length <= FEW_FINALISTS ? "few" : ""}>
          {shown.map((row, index) => (
            <li key={row.player} style={{ "--index": index }}>
              <span class="rank">{placeName(row.place)}</span>
              <span class={classes("who", sizeOf(row))}>
                <Name of={row} />
              </span>
              <small>
                <span>{pointCount(row.points)}</span> <bdi>{row.team}</bdi>
              </small>
            </li>
          ))}
        </ol>
      </div>
      <InTurns>
        <Points {...view} />
        {teams.length > 0 && <Teams teams={teams} room={ROWS} />}
      </InTurns>
      <p class="plate strip note">
        {sentences(
          finalists.length > (event.final ?? Infinity) &&
            gettext("All who are level at the cut go through."),
          explainTies(atTheCut(event.standings)),
          gettext("Whoever wins the final is the champion."),
          roundSettings(event).watch === "masked" &&
            gettext("On its boards, “?” is a card that a finalist has yet to see."),
        )}
      </p>
    </section>
  );
}

const Points = (props: EventView & { wide?: boolean }) => (
  <div id="points" class="plate">
    <h2>{tableTitle(props.event)}</h2>
    <PlayersTable {...props} />
  </div>
);
