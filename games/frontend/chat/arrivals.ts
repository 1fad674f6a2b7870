/** The order in which a reader got the lines of a chat. One that was held back comes late. */

export class Arrivals {
  /** By a line's id, how many came before it. */
  #places: Map<number, number> = new Map();

  /** How many lines have come. */
  get count() {
    return this.#places.size;
  }

  /** @param lines All that are to be shown. */
  inOrder<Line extends { id: number }>(lines: Line[]) {
    const byId = [...lines].sort((a, b) => a.id - b.id);
    for (const { id } of byId) if (!this.#places.has(id)) this.#places.set(id, this.count);
    return byId.sort((a, b) => this.placeOf(a) - this.placeOf(b));
  }

  placeOf({ id }: { id: number }) {
    return this.#places.get(id) ?? this.count;
  }
}
