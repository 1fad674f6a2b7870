/** Who is in the lobby, and what the host can do about that. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatNumber, gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { PrivacyNote } from "../../common/account.tsx";
import { Question } from "../../common/dialog.tsx";
import { useOnChange } from "../../common/hooks.ts";
import { includesPlayer, isPerson, nameOf } from "../../common/players.ts";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import { JoinForm, needsMembership } from "../join-form.tsx";
import { OtherBrowserLink } from "../notes.tsx";
import { rowAttributes } from "../rows.tsx";
import { describeSeats, hostOf, isFull } from "../seating.ts";
import type { RaceView } from "../view.ts";
import { BotPicker } from "./bot-picker.tsx";
import { Readiness } from "./readiness.tsx";
import { KeptOutList, LetInButton, RemoveButton, Seat } from "./seats.tsx";

/** Its children go beside its heading. */
export function Players({ children, ...view }: RaceView & { children: ComponentChildren }) {
  const { race, me, live } = view;
  return (
    <section class="panel stack players" aria-labelledby="players">
      <h2 id="players">
        {gettext("Players")} <small>{describeSeats(race)}</small>
      </h2>
      {children}
      {!me.seat && <Joining {...view} />}
      <div>
        <SeatedPlayers {...view} />
        <ul id="awaited" class="seats awaited" aria-label={gettext("From the last race")}>
          {race.awaited.map((person) => (
            <Seat key={person.player} person={person} readiness={gettext("Not here yet")} />
          ))}
        </ul>
        {me.isHost && <Applicants {...view} />}
        {me.isHost && (
          <KeptOutList
            people={race.kept_out}
            letIn={(player) => live.act("let-in", { player })}
          />
        )}
      </div>
      {me.isHost && !isFull(race) && !race.rated && !race.together && <BotPicker {...view} />}
      <Readiness {...view} />
      <SoundSwitch />
      <OtherBrowserLink {...view} />
    </section>
  );
}

function Joining(view: RaceView) {
  const { race, me } = view;
  const isKeptOut = includesPlayer(race.kept_out, me.player);
  // A player of the last race, or the owner, gets a seat even when all are taken.
  const isExpected = includesPlayer(race.awaited, me.player) ||
    me.player !== null && me.player === race.owner;
  if (isFull(race) && !isExpected && !isKeptOut) {
    return <p class="message">{gettext("Every seat is taken. Stay on this page to watch.")}</p>;
  }
  const hasAChoice = !isFull(race) && !isKeptOut && !needsMembership(view) &&
    !includesPlayer(race.applicants, me.player);
  return (
    <>
      <JoinForm {...view} label={gettext("Join")} />
      {hasAChoice && (
        <p class="help">
          {me.player
            ? gettext("Or stay on this page to watch.")
            : gettext("You need no account. Stay on this page if you only want to watch.")}
        </p>
      )}
      {hasAChoice && <PrivacyNote />}
    </>
  );
}

function SeatedPlayers(view: RaceView) {
  const { race, me, away, live } = view;
  const host = hostOf(race, away);
  const [unwanted, setUnwanted] = useState<Api.Standing | null>(null);
  useOnChange(me.isHost, () => setUnwanted(null));
  const remove = ({ player }: Api.Standing, keep_out = false) =>
    live.act("remove", { player, keep_out });

  function readinessOf({ player, ready }: Api.Standing) {
    if (away.includes(player)) return gettext("Away");
    return ready ? gettext("Ready") : gettext("Not ready");
  }

  return (
    <>
      <ol id="seats" class="seats">
        {race.standings.map((row) => (
          <Seat
            key={row.player}
            {...rowAttributes(
              row,
              view,
              row.ready && "ready",
              row.player === race.owner && "owner",
            )}
            person={row}
            roles={[
              row === me.seat && pgettext("role", "you"),
              row === host && pgettext("role", "host"),
              row.kind === "guest" && pgettext("role", "guest"),
              row.bot_rating !== null && formatNumber(row.bot_rating),
            ]}
            readiness={readinessOf(row)}
          >
            {me.isHost && (
              <RemoveButton
                person={row}
                onClick={() => isPerson(row) ? setUnwanted(row) : remove(row)}
              />
            )}
          </Seat>
        ))}
      </ol>
      {unwanted && (
        <Question
          id="remove-question"
          title={gettextJsx("Remove %(name)s?", { name: <bdi>{nameOf(unwanted)}</bdi> })}
          no={gettext("Cancel")}
          answers={
            <>
              <button onClick={() => remove(unwanted)}>{gettext("Remove")}</button>
              <button class="danger" onClick={() => remove(unwanted, true)}>
                {gettext("Remove and keep out")}
              </button>
            </>
          }
          onClose={() => setUnwanted(null)}
        >
          <p>
            {gettext(
              "With the link they can join again, unless you keep them out of this race, its rematches and their chat. Newcomers then wait for your yes.",
            )}
          </p>
        </Question>
      )}
    </>
  );
}

function Applicants({ race, live }: RaceView) {
  return (
    <ul id="applicants" class="seats awaited" aria-label={gettext("Asking to join")}>
      {race.applicants.map((person) => (
        <Seat key={person.player} person={person} readiness={gettext("Asks to join")}>
          <LetInButton
            person={person}
            isPrimary
            onClick={() =>
              live.act("let-in", { player: person.player })}
          />
          <button
            class="quiet remove"
            title={gettext("Turn down")}
            aria-label={gettext("Turn down %(name)s", { name: nameOf(person) })}
            onClick={() =>
              live.act("remove", { player: person.player })}
          >
            ×
          </button>
        </Seat>
      ))}
    </ul>
  );
}
