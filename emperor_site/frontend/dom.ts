/** The few ways in which a page changes its markup. Text only ever goes in as text. */

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, root = document) =>
  [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/** @param {string} id Of a `json_script` that the server wrote. */
export const readJson = (id) => JSON.parse(find(`#${id}`).textContent ?? "");

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(element: HTMLElement, text: string) => void} */
export function write(element, text) {
  // Rewriting the same text would undo a selection, and make a screen reader repeat it.
  if (text !== element.textContent) element.textContent = text;
}

/**
 * Writes each text into the elements whose `data-text` names it.
 * @param {ParentNode} root
 * @param {Record<string, string | number>} texts
 */
export function fill(root, texts) {
  for (const element of findAll("[data-text]", root)) {
    const text = texts[element.dataset.text ?? ""]?.toString();
    if (text !== undefined) write(element, text);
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

/** @param {HTMLElement} element It moves to the `data-slot` that names its id and is not hidden. */
export function moveToSlot(element) {
  const slot = findAll(`[data-slot="${element.id}"]`).find((slot) => !slot.closest("[hidden]"));
  if (slot && slot !== element.parentElement) slot.append(element);
}
