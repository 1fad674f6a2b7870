/** The stream overlay. It is set up once, and goes on to each rematch by itself. */

import { gettext, pgettext } from "@/emperor_site/frontend/i18n.ts";
import { Reconnecting } from "../../common/notices.tsx";
import { gamesOf } from "../../common/players.ts";
import { mount, type Route, useRedirect } from "../../common/router.tsx";
import { variantName } from "../../common/site.ts";
import { raceUrl } from "../../common/urls.ts";
import { Countdown, RaceClock } from "../clocks.tsx";
import { explainLead, goalOf } from "../lead.ts";
import { isDealing, sceneOf } from "../scene.ts";
import { Standings } from "../standings.tsx";
import { type RaceView, useRaceView } from "../view.ts";

function Overlay({ code }: Route) {
  const view = useRaceView(code, { asSpectator: true });
  const rematch = view?.race.rematch;
  useRedirect(rematch ? `${raceUrl(rematch)}overlay/` : null);
  return view && (
    <main class="overlay">
      <header>
        <h1>{variantName(view.race.variant)}</h1>
        <p>
          <Status {...view} />
        </p>
      </header>
      <p class="reason">{explainLead(gamesOf(view.race)) || goalOf(view.race)}</p>
      <Standings {...view} />
    </main>
  );
}

function Status(view: RaceView) {
  const scene = sceneOf(view);
  if (view.connection === "reconnecting") return <Reconnecting />;
  if (scene === "cancelled" || scene === "gone") return gettext("Cancelled");
  if (scene === "results") return pgettext("the standings", "Final");
  if (scene === "lobby" || isDealing(view.race)) return gettext("Starting soon");
  return <b>{scene === "countdown" ? <Countdown {...view} /> : <RaceClock {...view} />}</b>;
}

mount(Overlay);
