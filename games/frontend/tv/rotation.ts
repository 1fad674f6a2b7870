/** More rows than a screen holds. The first ones stay, and the others take turns. */

export const TURN_MS = 5000;

/** The layout goes by the number of racers. */
export function fieldSize(racers: number) {
  if (racers <= 3) return "small";
  if (racers <= 8) return "middling";
  return racers <= 24 ? "large" : "crowd";
}

/** The rows to show in a turn. `turn` counts up without end. */
export function inTurn<Row>(
  rows: Row[],
  { room, staying }: { room: number; staying: number },
  turn: number,
) {
  if (rows.length <= room) return rows;
  const size = room - staying;
  const page = turn % Math.ceil((rows.length - staying) / size);
  // The last turn is as full as the others.
  const from = Math.min(staying + page * size, rows.length - size);
  return [...rows.slice(0, staying), ...rows.slice(from, from + size)];
}
