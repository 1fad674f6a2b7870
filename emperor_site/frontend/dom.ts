/** The few ways in which a page changes its markup. Text only ever goes in as text. */

export function find(selector: string, root: ParentNode = document): HTMLElement {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

export const findAll = (selector: string, root: ParentNode = document): HTMLElement[] =>
  [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/** @param id Of a `json_script` that the server wrote. */
export const readJson = (id: string) => JSON.parse(find(`#${id}`).textContent ?? "");

export function create(
  tag: string,
  properties: object,
  ...children: (Node | string)[]
): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function write(element: HTMLElement, text: string) {
  // Rewriting the same text would undo a selection, and make a screen reader repeat it.
  if (text !== element.textContent) element.textContent = text;
}

/** Writes each text into the elements whose `data-text` names it. */
export function fill(root: ParentNode, texts: Record<string, string | number>) {
  for (const element of findAll("[data-text]", root)) {
    const text = texts[element.dataset.text ?? ""]?.toString();
    if (text !== undefined) write(element, text);
  }
}

/**
 * Shows the elements whose `data-when` holds, and hides the others. It reads like a selector:
 * "lobby !seated, results" is in the lobby without a seat, or at the results.
 */
export function reveal(root: ParentNode, facts: Record<string, boolean>) {
  const holds = (term: string) => term[0] === "!" ? !facts[term.slice(1)] : facts[term];
  for (const element of findAll("[data-when]", root)) {
    const cases = element.dataset.when?.split(", ") ?? [];
    element.toggleAttribute("hidden", !cases.some((terms) => terms.split(" ").every(holds)));
  }
}

/** @param element It moves to the `data-slot` that names its id and is not hidden. */
export function moveToSlot(element: HTMLElement) {
  const slot = findAll(`[data-slot="${element.id}"]`).find((slot) => !slot.closest("[hidden]"));
  if (slot && slot !== element.parentElement) slot.append(element);
}
