/** What the server wrote into the page. */

import { find } from "./dom.js";

/** @param {string} id */
const read = (id) => JSON.parse(find(`#${id}`).textContent ?? "");

/** @type {import("../live/types.js").Snapshot} */
export const firstSnapshot = read("snapshot");

/** @type {{reader: string | null, variants: Record<string, string>}} `reader` may have no seat. */
export const page = read("page");

/** @param {string} code */
export const pathOf = (code) => `/r/${code}/`;
