/** More than a screen holds. The first rows stay, and the others take turns. */

export const TURN_MS = 5000;
const TURNS_A_PANEL = 2;

interface Room {
  room: number;
  staying: number;
}

/** How many turns it takes to show every row. */
export const turnsFor = (rows: number, { room, staying }: Room) =>
  rows <= room ? 1 : Math.ceil((rows - staying) / (room - staying));

/** The rows to show in a turn. `turn` counts up without end. */
export function inTurn<Row>(rows: Row[], { room, staying }: Room, turn: number) {
  if (rows.length <= room) return rows;
  const size = room - staying;
  const page = turn % turnsFor(rows.length, { room, staying });
  // The last turn is as full as the others.
  const from = Math.min(staying + page * size, rows.length - size);
  return [...rows.slice(0, staying), ...rows.slice(from, from + size)];
}

/** Which of several panels is shown. Its own turns go on from where it left off, so no row is skipped. */
export function panelInTurn(panels: number, turn: number) {
  const showing = Math.floor(turn / TURNS_A_PANEL);
  return {
    index: showing % panels,
    turn: Math.floor(showing / panels) * TURNS_A_PANEL + turn % TURNS_A_PANEL,
  };
}

/** How long it takes until each of several panels has had so many turns. */
export const timeToShow = (panels: number, turns: number) =>
  panels * Math.ceil(turns / TURNS_A_PANEL) * TURNS_A_PANEL * TURN_MS;
