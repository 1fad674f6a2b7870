/** More rows than a screen holds. The first ones stay, and the others take turns. */

export const TURN_MS = 5000;

/** The layout goes by the number of racers. */
const FIELDS = [
  { name: "small", most: 3 },
  { name: "middling", most: 8 },
  { name: "large", most: 24 },
  { name: "crowd", most: Infinity },
];

export const fieldOf = (racers: number) => FIELDS.find(({ most }) => racers <= most)?.name;

/** @param turn Counts up, without end. */
export function inTurn<Row>(
  rows: Row[],
  { room, staying }: { room: number; staying: number },
  turn: number,
): Row[] {
  if (rows.length <= room) return rows;
  const size = room - staying;
  const page = turn % Math.ceil((rows.length - staying) / size);
  // The last turn is as full as the others.
  const from = Math.min(staying + page * size, rows.length - size);
  return [...rows.slice(0, staying), ...rows.slice(from, from + size)];
}
