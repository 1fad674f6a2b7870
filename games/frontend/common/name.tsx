import { Emblem } from "./emblem.tsx";
import { displayName, type Named, tagOf } from "./players.ts";

/** A name, and beside it what tells its owner from others: a number, or a tag such as "bot". */
export const BareName = ({ of: person }: { of: Named }) => (
  <>
    <bdi>{displayName(person)}</bdi> <span class="tag">{tagOf(person)}</span>
  </>
);

export const Name = ({ of: person }: { of: Named }) => (
  <>
    <Emblem of={person} /> <BareName of={person} />
  </>
);
