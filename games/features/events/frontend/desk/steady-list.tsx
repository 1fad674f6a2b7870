/** A list of people whose rows stay where they are, however many come and go. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isolate } from "@/emperor_site/frontend/bidi.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Name } from "@/games/frontend/common/name.tsx";

const PAGE = 30;

interface Props<Person> {
  id: string;
  people: Person[];
  /** Someone who has left `people` keeps their row, until the list gets a new `key`. */
  row(person: Person): ComponentChildren;
  empty: string;
}

export function SteadyList<Person extends Api.Person>({ id, people, row, empty }: Props<Person>) {
  const [most, setMost] = useState(PAGE);
  const { current: shown } = useRef(new Map<string, Person>());
  for (const person of people) {
    if (shown.size < most || shown.has(person.player)) shown.set(person.player, person);
  }
  const left = people.filter(({ player }) => !shown.has(player)).length;
  if (!shown.size) return <p class="empty">{empty}</p>;
  return (
    <>
      <ul id={id} class="desk-rows">
        {[...shown.values()].map((person) => <li key={person.player}>{row(person)}</li>)}
      </ul>
      {left > 0 && (
        <button onClick={() => setMost(most + PAGE)}>
          {gettext("Show more (%(number)s)", { number: left })}
        </button>
      )}
    </>
  );
}

export const Who = ({ person, team }: { person: Api.Person; team?: string | null }) => (
  <span class="who">
    <span>
      <Name of={person} />
    </span>
    <small>{isolate(team ?? "")}</small>
  </span>
);

export const byPlayer = <Person extends Api.Person>(people: Person[]) =>
  new Map(people.map((person) => [person.player, person]));

const plain = (text: string) => text.normalize("NFKD").replace(/[\p{M}\s]/gu, "").toLowerCase();

/** Those whose names or marks hold what was typed, whatever its case, accents and spaces. */
export function called<Person extends Api.Person>(typed: string, people: Person[]) {
  const wanted = plain(typed);
  return wanted
    ? people.filter(({ name, mark = "" }) => plain(name + mark).includes(wanted))
    : people;
}

export const SearchField = ({ value, onInput }: { value: string; onInput(text: string): void }) => (
  <input
    type="search"
    aria-label={gettext("Find a name")}
    placeholder={gettext("Find a name")}
    autocomplete="off"
    value={value}
    onInput={({ currentTarget }) => onInput(currentTarget.value)}
  />
);
