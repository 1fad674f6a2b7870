/** The addresses that the live pages link to. */

import { language } from "@/emperor_site/frontend/i18n.ts";

export const raceUrl = (code: string) => `/r/${code}/`;
/** Without the query, a race's address leads on to its rematch. */
export const resultsUrl = (code: string) => `${raceUrl(code)}?results`;
export const eventUrl = (code: string) => `/e/${code}/`;
export const deskUrl = (code: string) => `/e/${code}/desk/`;
export const spreadsheetUrl = (code: string) =>
  `/api/v1/events/${code}/results.csv?lang=${language}`;
export const playerUrl = (player: string) => `/players/${encodeURIComponent(player)}/`;

/** A page under /accounts/ that leads back to `next`. */
export const accountUrl = (
  page: "login" | "signup" | "guest" | "guest/link",
  next = location.pathname,
) => `/accounts/${page}/?next=${encodeURIComponent(next).replaceAll("%2F", "/")}`;

export const withoutScheme = (url: string) => url.replace(/^\w+:\/\//, "");
