import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { clockAt } from "../../common/format.ts";
import { colourIn } from "../../common/emblem.tsx";
import type { Highlight } from "../highlights.ts";

/** The latest highlights, newest first, as many as fit on a line. */
export const Ticker = ({ highlights, race }: { highlights: Highlight[]; race: Api.Race }) => (
  <ol
    class="ticker"
    aria-label={gettext("Highlights")}
    data-placeholder={gettext("Leads, restarts and dead ends are told here.")}
  >
    {highlights.map(({ id, player, ms, text }) => (
      <li key={id} data-colour={player && colourIn(race, player)}>
        <time>{clockAt(ms)}</time> <span>{text}</span>
      </li>
    ))}
  </ol>
);
