/** What the server wrote into the page. */

import { readJson } from "@/emperor_site/frontend/dom.js";

/** @type {import("../live/types.js").Snapshot} */
export const firstSnapshot = readJson("snapshot");

/**
 * `reader` may have no seat. A `newcomer` has yet to finish a game.
 * @type {{
 *   reader: string | null,
 *   member: boolean,
 *   newcomer: boolean,
 *   may_play: boolean,
 *   variants: Record<string, string>,
 * }}
 */
export const page = readJson("page");

/** @param {string} code */
export const pathOf = (code) => `/r/${code}/`;
