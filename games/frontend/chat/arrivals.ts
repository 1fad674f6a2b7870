/** The order in which a reader got the lines of a chat. One that was held back comes late. */

export class Arrivals {
  /** @type {Map<number, number>} By a line's id, how many came before it. */
  #places = new Map();

  /** How many lines have come. */
  get count() {
    return this.#places.size;
  }

  /**
   * @template {{id: number}} Line
   * @param {Line[]} lines All that are to be shown.
   */
  inOrder(lines) {
    const byId = [...lines].sort((a, b) => a.id - b.id);
    for (const { id } of byId) if (!this.#places.has(id)) this.#places.set(id, this.count);
    return byId.sort((a, b) => this.placeOf(a) - this.placeOf(b));
  }

  /** @param {{id: number}} line */
  placeOf({ id }) {
    return this.#places.get(id) ?? this.count;
  }
}
