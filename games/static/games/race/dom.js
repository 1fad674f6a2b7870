/** The few ways in which the race page changes its markup. Text only ever goes in as text. */

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, root = document) =>
  [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/**
 * Writes each text into the elements whose `data-text` names it.
 * @param {ParentNode} root
 * @param {Record<string, string | number>} texts
 */
export function fill(root, texts) {
  for (const element of findAll("[data-text]", root)) {
    const text = texts[element.dataset.text ?? ""]?.toString();
    // Rewriting the same text would undo a selection, and make a screen reader repeat it.
    if (text !== undefined && text !== element.textContent) element.textContent = text;
  }
}

/**
 * Shows the elements whose `data-when` holds, and hides the others. It reads like a selector:
 * "lobby !seated, results" is in the lobby without a seat, or at the results.
 * @param {ParentNode} root
 * @param {Record<string, boolean>} facts
 */
export function reveal(root, facts) {
  /** @param {string} term */
  const holds = (term) => term[0] === "!" ? !facts[term.slice(1)] : facts[term];
  for (const element of findAll("[data-when]", root)) {
    const cases = element.dataset.when?.split(", ") ?? [];
    element.toggleAttribute("hidden", !cases.some((terms) => terms.split(" ").every(holds)));
  }
}
