/** What a spectator sees, or a player who has stopped: one board large, and the rest by place. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { gettext, ngettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { SENTENCE_GAP } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../../common/classes.ts";
import { placeName, resultOf } from "../../common/format.ts";
import { useOnChange } from "../../common/hooks.ts";
import { gamesOf } from "../../common/players.ts";
import { WaitingForStragglers } from "../../idle/stragglers.tsx";
import { QueuePlace } from "../../rematches/next-race.tsx";
import { TimeLeft } from "../clocks.tsx";
import type { Highlight } from "../highlights.ts";
import { SoloForm } from "../solo-form.tsx";
import type { RaceView } from "../view.ts";
import { useDrawnPlayers } from "./boards.tsx";
import { Commentary } from "./commentary.tsx";
import { FollowSelect, LEADER, useFollowing } from "./following.tsx";
import { LiveBoard, useChances, useSteadyOrder } from "./live-boards.tsx";
import { MoreButton } from "./more.tsx";

interface GalleryProps extends RaceView {
  highlights: Highlight[];
  /** Shown above the boards: what a player can do next, or why there are none. */
  above: ComponentChildren;
  /** Shown after the followed board: how a spectator can take part. */
  below: ComponentChildren;
}

export function Gallery({ highlights, above, below, ...view }: GalleryProps) {
  const { race, me, sealed, seesBoards, live } = view;
  const gallery = useRef<HTMLElement>(null);
  const spotlight = useRef<HTMLUListElement>(null);
  const following = useFollowing(LEADER, spotlight);

  const games = sealed ? [] : gamesOf(race);
  // Once a game is over, its board has no more to show.
  const playing = games.filter(({ status }) => status === "playing");
  const followed = following.among(playing.length ? playing : games);
  const isFollowed = ({ player }: Api.Standing) => Number(player === followed);
  const rows = useSteadyOrder(
    [...games].sort((a, b) => isFollowed(b) - isFollowed(a)),
    following.value,
  );

  const drawn = useDrawnPlayers(gallery, rows, rows[0]?.player);
  useLayoutEffect(() => live.look(seesBoards ? drawn : []));
  useLayoutEffect(() => () => live.look([]), []);
  const chances = useChances(view, drawn);
  // The button that was pressed has gone with its board to the other list.
  useOnChange(following.value, () => {
    if (document.activeElement !== document.body) return;
    spotlight.current?.querySelector("button")?.focus({ preventScroll: true });
  });

  const draw = (row: Api.Standing) => (
    <LiveBoard
      key={row.player}
      row={row}
      view={view}
      isDrawn={drawn.includes(row.player)}
      chance={chances.get(row.player)}
      onFollow={following.toggle}
    />
  );
  const whyNoCards = !seesBoards && !sealed &&
    gettext("Standings only. The cards appear at the finish.");
  const leaderLabel = games[0] === playing[0] ? gettext("The leader") : gettext("Best in play");
  return (
    <section
      ref={gallery}
      id="gallery"
      class={classes("stage felt gallery", !seesBoards && "withheld")}
      aria-label={gettext("Boards")}
      tabIndex={0}
    >
      <header>
        <h2>{headline(me.seat)}</h2>
        {(me.seat || whyNoCards) && (
          <p>{me.seat && describeOwnPlace(me.seat, view)}{SENTENCE_GAP}{whyNoCards}</p>
        )}
        {seesBoards && games.length > 1 && (
          <FollowSelect following={following} rows={games} leaderLabel={leaderLabel} />
        )}
        <MoreButton {...view} />
      </header>
      <div class="next-up">
        {above}
        {me.seat && <PlaySolo {...view} />}
        <QueuePlace {...view} />
        <WaitingForStragglers {...view} />
      </div>
      <ul ref={spotlight} class="boards spotlight">{rows.slice(0, 1).map(draw)}</ul>
      <div class="sidelines">
        {!sealed && (
          <Commentary
            {...view}
            highlights={highlights}
            others={rows.slice(1)}
            chances={chances}
            onFollow={following.choose}
          />
        )}
        {below}
        {!me.seat && <PlaySolo {...view} />}
      </div>
      <ul class="boards others">{rows.slice(1).map(draw)}</ul>
    </section>
  );
}

const PlaySolo = ({ race, me }: RaceView) =>
  me.may_play && (
    <SoloForm race={race} class="buttons">
      <button formtarget="_blank" title={gettext("In a new tab, so that you hear of the rematch")}>
        {gettext("Play solo")}
      </button>
    </SoloForm>
  );

export function headline(seat?: Api.Standing) {
  if (!seat) return gettext("You are watching");
  if (seat.status === "won") {
    return gettext("You crossed the line in %(time)s.", { time: resultOf(seat) });
  }
  return describeEnding(seat);
}

function describeEnding({ status, stop_reason, best }: Api.Standing) {
  if (status === "lost") {
    return ngettext(
      "Out of moves, with %(count)s card.",
      "Out of moves, with %(count)s cards.",
      best,
    );
  }
  switch (stop_reason) {
    case "idle":
      return ngettext(
        "Stopped for making no move, with %(count)s card.",
        "Stopped for making no move, with %(count)s cards.",
        best,
      );
    case "away":
      return ngettext(
        "Stopped after losing the connection, with %(count)s card.",
        "Stopped after losing the connection, with %(count)s cards.",
        best,
      );
    case "absent":
      return ngettext(
        "Never came, with %(count)s card.",
        "Never came, with %(count)s cards.",
        best,
      );
  }
  return status === "timed_out"
    ? ngettext("Out of time, with %(count)s card.", "Out of time, with %(count)s cards.", best)
    : ngettext("Stopped, with %(count)s card.", "Stopped, with %(count)s cards.", best);
}

function describeOwnPlace(seat: Api.Standing, view: RaceView) {
  const time = view.race.time_limit !== null && <TimeLeft {...view} />;
  if (seat.status === "won" && seat.place === 1) {
    return time
      ? gettextJsx("You have won. The others play on, for %(time)s at most.", { time })
      : gettext("You have won. The others play on.");
  }
  const place = placeName(seat.place);
  return time
    ? gettextJsx("You are %(place)s while the others play on, for %(time)s at most.", {
      place,
      time,
    })
    : gettext("You are %(place)s while the others play on.", { place });
}
