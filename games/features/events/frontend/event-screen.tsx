/** An event's big screen, between its rounds. It goes to each round's own, which comes back. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "@/games/frontend/common/classes.ts";
import { Crown } from "@/games/frontend/common/crown.tsx";
import { useTitle } from "@/games/frontend/common/hooks.ts";
import { Name } from "@/games/frontend/common/name.tsx";
import { OfflineNotice } from "@/games/frontend/common/notices.tsx";
import { useRedirect } from "@/games/frontend/common/router.tsx";
import { eventUrl, raceUrl } from "@/games/frontend/common/urls.ts";
import { describeFormat } from "@/games/frontend/races/terms.ts";
import { isTransparent, ScanToJoin, screenUrl, useTurn } from "@/games/frontend/tv/parts.tsx";
import { fieldSize, inTurn } from "@/games/frontend/tv/rotation.ts";
import { useEventAt } from "./follower.tsx";
import {
  type EventView,
  finishedEvening,
  hasJustEnded,
  isInRound,
  isOver,
  isRunning,
  roundSettings,
} from "./state.ts";
import { EventStatus } from "./status.tsx";
import { EveningPodium, EveningTable, SeasonTable } from "./tables.tsx";
import {
  describeChampion,
  describeDate,
  describeEntrants,
  describeStatus,
  tableTitle,
} from "./words.ts";

const ROWS = { room: 10, staying: 5 };
const TURNS_PER_TABLE = 3;

export function EventScreen({ code }: { code: string }) {
  const view = useEventAt(code);
  const round = view && isInRound(view.event) && view.event.race;
  useRedirect(round ? screenUrl(raceUrl(round)) : null);
  return view && <EventOnScreen {...view} />;
}

export function EventOnScreen(view: EventView) {
  const { event, connection } = view;
  useTitle(event.name);

  const showsPoints = isRunning(event) || isOver(event) || hasJustEnded(view);
  return (
    <main
      class={classes("tv event", isTransparent() && "transparent")}
      data-field={fieldSize(event.entrants.length)}
    >
      <header>
        <Crown />
        <h1>
          <bdi>{event.name}</bdi>
        </h1>
        <div role="status">
          {connection === "reconnecting" && <OfflineNotice />}
        </div>
        <p class="onward">
          <EventStatus {...view} />
        </p>
      </header>
      {showsPoints ? <Points {...view} /> : <Gathering {...view} />}
    </main>
  );
}

/** Whoever has the link can join and chat, so it is not for a stream. */
const Invite = ({ event }: EventView) =>
  !isTransparent() && <ScanToJoin path={eventUrl(event.code)} />;

function Gathering(view: EventView) {
  const { event } = view;
  return (
    <section class="gathering" aria-label={gettext("Who is coming")}>
      <Invite {...view} />
      <div class="plate">
        <h2>
          {gettext("Who is coming")} <small>{describeEntrants(view)}</small>
        </h2>
        <ol id="names" class="names">
          {event.entrants.map((entrant) => (
            <li key={entrant.player} class={entrant.there ? "ready" : ""}>
              <Name of={entrant} />
            </li>
          ))}
        </ol>
      </div>
      <p class="plate strip">{describeFormat(roundSettings(event))}</p>
    </section>
  );
}

function Points(view: EventView) {
  const { event } = view;
  const turn = useTurn();
  const evening = finishedEvening(event);
  // After an evening, its table takes turns with the season's.
  const showsSeason = event.status !== "running" && event.evenings.length > 1 &&
    Math.floor(turn / TURNS_PER_TABLE) % 2 === 1;
  return (
    <section class="ending between" aria-label={gettext("Points")}>
      {!isRunning(event) && (
        <div class="plate winners">
          <h2>{evening ? describeChampion(evening) : describeStatus(event)}</h2>
          {evening && <EveningPodium rows={event.standings} />}
        </div>
      )}
      {event.standings.length > 0 && (
        <div class="plate" id="points">
          <h2>{showsSeason ? gettext("The season") : tableTitle(event)}</h2>
          {showsSeason
            ? <SeasonTable rows={inTurn(event.season, ROWS, turn)} you={null} />
            : <EveningTable rows={inTurn(event.standings, ROWS, turn)} you={null} />}
        </div>
      )}
      {isRunning(event) && <Invite {...view} />}
      <p class="plate strip">
        {isRunning(event) ? describeFormat(roundSettings(event)) : describeDate(event)}
      </p>
    </section>
  );
}
