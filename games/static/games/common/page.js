/** What the server wrote into the page. */

import { find } from "../../site/dom.js";

/** @param {string} id */
const read = (id) => JSON.parse(find(`#${id}`).textContent ?? "");

/** @type {import("../live/types.js").Snapshot} */
export const firstSnapshot = read("snapshot");

/**
 * `reader` may have no seat. A `newcomer` has yet to finish a game. The `departed` have deleted their accounts.
 * @type {{
 *   reader: string | null,
 *   member: boolean,
 *   newcomer: boolean,
 *   may_play: boolean,
 *   variants: Record<string, string>,
 *   departed: string[],
 * }}
 */
export const page = read("page");

/** @param {string} code */
export const pathOf = (code) => `/r/${code}/`;
