/** More rows than a screen holds. The first ones stay, and the others take turns. */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {{room: number, staying: number}} screen
 * @param {number} turn Counts up, without end.
 * @returns {Row[]}
 */
export function inTurn(rows, { room, staying }, turn) {
  if (rows.length <= room) return rows;
  const size = room - staying;
  const page = turn % Math.ceil((rows.length - staying) / size);
  // The last turn is as full as the others.
  const from = Math.min(staying + page * size, rows.length - size);
  return [...rows.slice(0, staying), ...rows.slice(from, from + size)];
}
