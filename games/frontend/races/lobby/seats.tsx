/** The rows of the lists of people in a lobby, or on an event's page. */

import type { HTMLAttributes } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { commaList } from "@/emperor_site/frontend/intl.ts";
import { Emblem } from "../../common/emblem.tsx";
import { BareName } from "../../common/name.tsx";
import { OwnEmblem } from "../../common/own-emblem.tsx";
import { type Named, nameOf } from "../../common/players.ts";

export interface SeatProps extends Pick<HTMLAttributes<HTMLLIElement>, "class" | "children"> {
  person: Named;
  /** Those that do not apply are false. */
  roles?: (string | false)[];
  readiness?: string;
  /** The reader's own emblem is a button, for choosing another. */
  isOwn?: boolean;
}

/** Its children are the buttons at its end. */
export function Seat({ person, roles, readiness, isOwn, children, ...attributes }: SeatProps) {
  return (
    <li {...attributes}>
      {isOwn ? <OwnEmblem of={person} /> : <Emblem of={person} />} <BareName of={person} />{" "}
      {roles && <small>{commaList(roles.filter((role) => role !== false))}</small>}{" "}
      <span class="readiness">{readiness}</span>
      {children}
    </li>
  );
}

interface ButtonProps {
  person: Named;
  onClick(): void;
}

export const RemoveButton = ({ person, onClick }: ButtonProps) => (
  <button
    class="icon quiet remove"
    title={gettext("Remove")}
    aria-label={gettext("Remove %(name)s", { name: nameOf(person) })}
    onClick={onClick}
  />
);

export const LetInButton = (
  { person, onClick, isPrimary }: ButtonProps & { isPrimary?: boolean },
) => (
  <button
    class={isPrimary ? "primary" : undefined}
    aria-label={gettext("Let in %(name)s", { name: nameOf(person) })}
    onClick={onClick}
  >
    {gettext("Let in")}
  </button>
);

export function KeptOutList(
  { people, letIn }: { people: Api.Person[]; letIn(player: string): void },
) {
  return (
    <ul id="kept-out" class="seats" aria-label={gettext("Kept out")}>
      {people.map((person) => (
        <Seat key={person.player} person={person} readiness={gettext("Kept out")}>
          <LetInButton
            person={person}
            onClick={() =>
              letIn(person.player)}
          />
        </Seat>
      ))}
    </ul>
  );
}
