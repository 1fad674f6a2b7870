/** Points by round, in columns that always add up to the total. */

export const sum = (numbers: (number | null)[]) =>
  numbers.reduce<number>((all, one) => all + (one ?? 0), 0);

/** A row's points in at most `room` columns. The first then holds the sum of the early rounds. */
export function inColumns(byRound: (number | null)[], room: number) {
  const merged = Math.max(1, byRound.length - room + 1);
  return byRound.slice(merged - 1).map((points, index) =>
    index === 0 && merged > 1
      ? { from: 1, to: merged, points: sum(byRound.slice(0, merged)) }
      : { from: merged + index, to: merged + index, points }
  );
}
