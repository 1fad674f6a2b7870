import { readJson } from "@/emperor_site/frontend/dom.ts";
import type { Rulebook } from "./choices.ts";

/** By variant. The template tag `rulebooks` writes them. */
export const RULEBOOKS = readJson<Record<Api.Race["variant"], Rulebook>>("rulebooks");
