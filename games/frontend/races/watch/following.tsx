/** Whose board the reader follows, chosen from a list or by pressing its name. */

import type { RefObject } from "preact";
import { useMemo, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { alphabetically } from "@/emperor_site/frontend/intl.ts";
import { useOnChange } from "../../common/hooks.ts";
import { nameOf } from "../../common/players.ts";

/** No player's key is either of these. */
export const [ALL, LEADER] = ["", "*"];

export type Following = ReturnType<typeof useFollowing>;

/** Each choice scrolls the first board of `list` into view. */
export function useFollowing(byDefault: string, list: RefObject<HTMLElement | null>) {
  // A new object for each choice, so that repeating one counts too.
  const [choice, setChoice] = useState({ value: byDefault, scrolls: false });
  const { value } = choice;
  useOnChange(choice, () => {
    if (choice.scrolls) list.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  const choose = (value: string) => setChoice({ value, scrolls: true });
  return {
    value,
    choose,
    toggle: (player: string) => choose(player === value ? byDefault : player),
    reset: () => setChoice({ value: byDefault, scrolls: false }),
    /** The key of the followed player, if any. `rows` are by place. */
    among: (rows: Api.Standing[]) =>
      value === ALL ? undefined : value === LEADER ? rows[0]?.player : value,
  };
}

interface FollowSelectProps {
  following: Following;
  rows: Api.Standing[];
  leaderLabel?: string;
  offersAll?: boolean;
}

export function FollowSelect(
  { following, rows, leaderLabel = gettext("The leader"), offersAll }: FollowSelectProps,
) {
  const players = rows.map((row) => ({ player: row.player, name: nameOf(row) }))
    .sort((a, b) => alphabetically(a.name, b.name) || alphabetically(a.player, b.player));
  // Left alone while rivals move, since it may be open.
  return useMemo(() => (
    <select
      class="following"
      aria-label={gettext("Follow")}
      value={following.value}
      onChange={({ currentTarget }) => following.choose(currentTarget.value)}
    >
      {offersAll && <option value={ALL}>{gettext("All boards")}</option>}
      <option value={LEADER}>{leaderLabel}</option>
      <optgroup label={gettext("One player")}>
        {players.map(({ player, name }) => <option key={player} value={player}>{name}</option>)}
      </optgroup>
    </select>
  ), [following.value, leaderLabel, JSON.stringify(players)]);
}
