/** What the big screens of a race and of an event share. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useInterval } from "../common/hooks.ts";
import { qrCodeUrl, site } from "../common/site.ts";
import { withoutScheme } from "../common/urls.ts";
import { TURN_MS } from "./rotation.ts";

/** For a stream. Only the panels then have a background. */
export const isTransparent = () => new URLSearchParams(location.search).has("transparent");

/** The big screen of the race or event at `path`, in the same form as this one. */
export const screenUrl = (path: string) => `${path}tv/${location.search}`;

export function useTurn() {
  const [turn, setTurn] = useState(0);
  useInterval(() => setTurn(turn + 1), TURN_MS);
  return turn;
}

export const ScanToJoin = ({ path }: { path: string }) => (
  <div class="plate invite">
    <h2>{gettext("Scan to join")}</h2>
    <img src={qrCodeUrl(path)} alt={gettext("The link as a QR code")} />
    <p translate={false}>{withoutScheme(site.url + path)}</p>
  </div>
);
