/** Finding what the server wrote into a page. */

export function find<Found extends HTMLElement>(selector: string, root: ParentNode = document) {
  const element = root.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

export const findAll = <Found extends HTMLElement>(
  selector: string,
  root: ParentNode = document,
) => [...root.querySelectorAll<Found>(selector)];

/** Reads the value of one of Django's `json_script` elements. */
export const readJson = <Value>(id: string, root: ParentNode = document): Value =>
  JSON.parse(find(`#${id}`, root).textContent);
