/** Inviting or challenging a member: by username, or with a tap on someone whom one has raced. */

import { useRef, useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { useOnChange, useOnNearView } from "@/games/frontend/common/hooks.ts";
import { includesPlayer, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";

const MOST_OFFERED = 6;

/** By the route under the race's that does it. */
const WORDS = {
  invite: {
    button: gettext("Invite"),
    label: (name: string) => gettext("Invite %(name)s", { name }),
    done: (name: string) => gettext("Invited %(name)s.", { name }),
  },
  challenge: {
    button: pgettext("button", "Challenge"),
    label: (name: string) => gettext("Challenge %(name)s", { name }),
    done: (name: string) => gettext("Challenged %(name)s.", { name }),
  },
};

interface FormProps {
  race: Api.Race;
  action: keyof typeof WORDS;
}

export const FriendsForm = ({ race, me, action }: RaceView & FormProps) =>
  (me.is_member || action === "invite") && me.seat && <Form race={race} me={me} action={action} />;

function Form({ race, me, action }: FormProps & Pick<RaceView, "me">) {
  const words = WORDS[action];
  const root = useRef<HTMLDivElement>(null);
  const [username, setUsername] = useState("");
  const [rivals, setRivals] = useState<Api.Person[] | null>(null);
  const [asked, setAsked] = useState<Record<string, boolean>>({});
  const [outcome, setOutcome] = useState<string | null>(null);
  useOnChange(outcome, () => root.current?.lastElementChild?.scrollIntoView({ block: "nearest" }));

  useOnNearView(root, async () => {
    if (rivals || !me.is_member) return;
    setRivals([]);
    const { answer } = await request<Api.People>("GET", "me/rivals/");
    const absent = answer?.results.filter(({ player }) => !includesPlayer(race.standings, player));
    setRivals(absent?.slice(0, MOST_OFFERED) ?? []);
  });

  async function ask(player: string, name: string) {
    const { answer, refusal } = await request<Api.Race>("POST", `races/${race.code}/${action}/`, {
      player,
    });
    const key = player.trim().replace(/^@/, "").toLowerCase();
    const isHere = answer?.status === "lobby" && includesPlayer(answer.standings, key);
    setOutcome(
      refusal?.message ??
        (isHere ? gettext("%(name)s is here already.", { name }) : words.done(name)),
    );
    setAsked((before) => ({ ...before, [key]: !refusal }));
    return !refusal;
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (await ask(username, username.trim())) setUsername("");
  }

  return (
    <div class="friends" ref={root}>
      <div class="buttons">
        {rivals?.map((rival) => ({ ...rival, name: nameOf(rival) })).map(({ player, name }) => (
          <button
            key={player}
            class="small"
            aria-label={words.label(name)}
            aria-pressed={asked[player] === true}
            onClick={() => ask(player, name)}
          >
            <bdi>{name}</bdi>
          </button>
        ))}
      </div>
      <form class="link" onSubmit={submit}>
        <input
          aria-label={gettext("A friend’s username")}
          placeholder={gettext("A friend’s username")}
          maxLength={90}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          required
          value={username}
          onInput={({ currentTarget }) => setUsername(currentTarget.value)}
        />
        <button>{words.button}</button>
      </form>
      <p class="help" role="status">{outcome}</p>
    </div>
  );
}
