import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { PrivacyNote } from "../../common/account.tsx";
import { includesPlayer } from "../../common/players.ts";
import { JoinForm, needsMembership } from "../join-form.tsx";
import { isFull } from "../seating.ts";
import type { RaceView } from "../view.ts";

/** For someone with no seat: the way to one, or why there is none. */
export function Joining(view: RaceView) {
  const { race, me } = view;
  const isKeptOut = includesPlayer(race.kept_out, me.player);
  // A player of the last race, or the owner, gets a seat even when all are taken.
  const isExpected = includesPlayer(race.awaited, me.player) ||
    me.player !== null && me.player === race.owner;
  if (isFull(race) && !isExpected && !isKeptOut) {
    return <p class="message">{gettext("Every seat is taken. Stay here to watch.")}</p>;
  }
  return (
    <>
      <JoinForm {...view} label={gettext("Join")} />
      {!needsMembership(view) && <PrivacyNote />}
    </>
  );
}
