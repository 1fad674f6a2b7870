/** What a race's components are functions of. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useNotifier } from "../common/notices.tsx";
import { type Reader, useVisit } from "../common/router.tsx";
import type { Snapshot } from "../live/frames.ts";
import { LiveRace, type RaceState } from "../live/race.ts";
import { withTruePlaces } from "./places.ts";
import { hostOf } from "./seating.ts";

/** The reader, and their part in the race. */
export interface Me extends Reader {
  seat: Api.Standing | undefined;
  isHost: boolean;
}

export interface RaceView extends RaceState {
  me: Me;
  /** The race's actions, and the server's clock. */
  live: LiveRace;
}

/** Follows a race for as long as the component is mounted. Null until its first snapshot. */
export function useRaceView(code: string, { asSpectator = false } = {}): RaceView | null {
  const { reader, snapshot } = useVisit();
  const { notify } = useNotifier();
  const live = useMemo(() => new LiveRace(code, snapshot as Snapshot | null), []);
  const [state, setState] = useState(live.state);
  useLayoutEffect(() => live.connect({ change: setState, refusal: notify }, asSpectator), []);
  const race = useMemo(() => state && withTruePlaces(state.race), [state?.race]);
  return state && race && { ...state, race, live, me: meIn({ ...state, race }, reader) };
}

function meIn({ race, you, away }: RaceState, reader: Reader): Me {
  const player = you ?? reader.player;
  // The owner has the host's powers even without a seat.
  const isOwner = player !== null && player === race.owner;
  return {
    ...reader,
    player,
    seat: race.standings.find((row) => row.player === you),
    isHost: isOwner || hostOf(race, away)?.player === you,
  };
}
