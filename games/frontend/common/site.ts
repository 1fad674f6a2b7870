/** What is the same for every race and event. `live_context` in live_page.py writes it. */

import { readJson } from "@/emperor_site/frontend/dom.ts";
import type { EmblemOptions } from "./emblem-picker.tsx";

/** The settings that a race and an event's rounds both have. */
export type Settings = Pick<Api.Race, keyof Api.RoundSettings>;

interface Site {
  url: string;
  may_sign_up: boolean;
  may_be_guest: boolean;
  link_is_local: boolean;
  link_is_elsewhere: boolean;
  options: {
    [Setting in "variant" | "undo" | "watch"]: Record<
      Api.Race[Setting],
      [name: string, meaning: string]
    >;
  };
  emblem_options: EmblemOptions;
  /** Weakest first. */
  bots: { level: Api.LevelRequest["level"]; name: string; rating: number }[];
  default_settings: Settings;
  lowest_rated_target: number;
}

export const site = readJson<Site>("site");

/** With the site's address in it, the browser may keep the picture for the next visit. */
export const qrCodeUrl = (path: string) => `${path}qr.svg?site=${encodeURIComponent(site.url)}`;

export const variantName = (variant: Api.Race["variant"]) => site.options.variant[variant][0];
