/** The lobby's people as a list, and what the host can do about them. */

import { useState } from "preact/hooks";
import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { Question } from "../../common/dialog.tsx";
import { useOnChange } from "../../common/hooks.ts";
import { isPerson, nameOf } from "../../common/players.ts";
import { rowAttributes } from "../rows.tsx";
import { hostOf, mayAddBot } from "../seating.ts";
import type { RaceView } from "../view.ts";
import { BotPicker } from "./bot-picker.tsx";
import { readinessOf, rolesOf } from "./runners.tsx";
import { KeptOutList, LetInButton, RemoveButton, Seat } from "./seats.tsx";

export function Players(view: RaceView) {
  const { race, me, live } = view;
  const [unwanted, setUnwanted] = useState<Api.Standing | null>(null);
  useOnChange(me.isHost, () => setUnwanted(null));
  const remove = ({ player }: Api.Standing, keep_out = false) =>
    live.act("remove", { player, keep_out });
  return (
    <>
      <div>
        <ol class="seats in-full">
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
              roles={[...rolesOf(row, view), guestRole(row, view)]}
              readiness={readinessOf(row, view)}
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
        {me.isHost && (
          <KeptOutList
            people={race.kept_out}
            letIn={(player) => live.act("let-in", { player })}
          />
        )}
      </div>
      {me.isHost && mayAddBot(race) && <BotPicker {...view} />}
      {unwanted && (
        <Question
          id="remove-question"
          title={gettext("Remove %(name)s?", { name: nameOf(unwanted) })}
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
              "Keeping them out lasts through rematches. Newcomers then wait for your yes.",
            )}
          </p>
        </Question>
      )}
    </>
  );
}

/** Beside "host", the word "guest" would read as its opposite. */
function guestRole(row: Api.Standing, { race, me, away }: RaceView) {
  if (row.kind !== "guest" || row === me.seat) return false;
  return row === hostOf(race, away) ? pgettext("role", "no account") : pgettext("role", "guest");
}

export function Applicants({ race, live }: RaceView) {
  return race.applicants.length > 0 && (
    <ul id="applicants" class="seats" aria-label={gettext("Asking to join")}>
      {race.applicants.map((person) => (
        <Seat key={person.player} person={person}>
          <LetInButton
            person={person}
            isPrimary
            onClick={() => live.act("let-in", { player: person.player })}
          />
          <button
            class="icon quiet remove"
            title={gettext("Turn down")}
            aria-label={gettext("Turn down %(name)s", { name: nameOf(person) })}
            onClick={() =>
              live.act("remove", { player: person.player })}
          />
        </Seat>
      ))}
    </ul>
  );
}
