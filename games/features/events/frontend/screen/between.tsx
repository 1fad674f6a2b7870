/** Between two rounds, and between the last round and the final. */

import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { Fitted } from "@/games/frontend/tv/fitted.tsx";
import { Caption, isTransparent } from "@/games/frontend/tv/frame.tsx";
import { InTurns, useTurn } from "@/games/frontend/tv/in-turns.tsx";
import { People } from "@/games/frontend/tv/people.tsx";
import { inTurn } from "@/games/frontend/tv/rotation.ts";
import { type EventView, finalistsOf, roundSettings } from "../state.ts";
import { describeRoundScoring, explainTies } from "../words.ts";
import { useJoinLink } from "./join-link.ts";
import { Points, Teams } from "./tables.tsx";
import { explainTop } from "./top.ts";
import { describeWayToAnAccount, WayIn } from "./way-in.tsx";
import { describeCut } from "./words.ts";

const TEAMS_ABOVE_THE_WAY_IN = 5;
const FINALISTS = { room: 14, staying: 0 };

export function BetweenRounds(view: EventView) {
  const { event } = view;
  const teams = event.team_standings;
  const joinLink = useJoinLink(event.code);
  const turn = useTurn();
  const notes = [
    describeWayToAnAccount(joinLink),
    event.final !== null && describeCut(event.final, finalistsOf(event).length),
    explainTies(event.standings),
  ];
  return (
    <section class="between" aria-label={gettext("Points")}>
      <Points event={event} turn={turn} wide />
      {(teams.length > 0 || !isTransparent()) && (
        <div class="column">
          {teams.length > 0 && (
            <Teams
              event={event}
              teams={teams}
              turn={turn}
              room={isTransparent() ? undefined : TEAMS_ABOVE_THE_WAY_IN}
            />
          )}
          <WayIn {...view} joinLink={joinLink} small={teams.length > 0} />
        </div>
      )}
      <Caption notes={notes}>
        {explainTop(event.standings) || describeFormat(roundSettings(event))}
      </Caption>
    </section>
  );
}

export function BeforeTheFinal({ event }: EventView) {
  const [finalists, teams] = [finalistsOf(event), event.team_standings];
  const shown = inTurn(finalists, FINALISTS, useTurn());
  const notes = [
    finalists.length > (event.final ?? Infinity) &&
    gettext("All who are level at the cut go through."),
    explainTies(event.standings),
    describeRoundScoring(),
  ];
  return (
    <section class="ending" aria-label={gettext("The final")}>
      <div class="plate titled finalists">
        <h2>
          <Fitted>
            {finalists.length
              ? ngettext("The %(count)s finalist", "The %(count)s finalists", finalists.length)
              : gettext("A final needs two players who are here")}
          </Fitted>
        </h2>
        <People id="finalists" tiles={shown.map((person) => ({ person }))} />
      </div>
      <InTurns
        panels={[
          (turn) => <Points event={event} turn={turn} />,
          teams.length > 0 && ((turn) => <Teams event={event} teams={teams} turn={turn} />),
        ]}
      />
      <Caption notes={notes}>{gettext("Whoever wins the final is the champion.")}</Caption>
    </section>
  );
}
