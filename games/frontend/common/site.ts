/** What the server wrote into the page. */

import { readJson } from "@/emperor_site/frontend/dom.ts";
import type { Snapshot } from "../live/types.ts";

export const firstSnapshot: Snapshot = readJson("snapshot");

/** `reader` may have no seat. A `newcomer` has yet to finish a game. */
export const page: {
  reader: string | null;
  member: boolean;
  newcomer: boolean;
  may_play: boolean;
  variants: Record<string, string>;
} = readJson("page");

export const pathOf = (code: string) => `/r/${code}/`;
