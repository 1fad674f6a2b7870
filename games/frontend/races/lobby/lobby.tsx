/** Before the start. */

import type { ComponentChildren } from "preact";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { classes } from "../../common/classes.ts";
import { Invitation } from "../../common/links.tsx";
import { nameOf } from "../../common/players.ts";
import { variantName } from "../../common/site.ts";
import { raceUrl } from "../../common/urls.ts";
import { roundLabel, SeriesPanel } from "../../rematches/series.tsx";
import { ScreenLinks } from "../notes.tsx";
import { hostOf } from "../seating.ts";
import { describeFormat } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { Players } from "./players.tsx";
import { Rules } from "./rules.tsx";

interface LobbyProps extends RaceView {
  series: Api.Series;
  chatPanel: ComponentChildren;
  friendsForm: ComponentChildren;
  reportButton: ComponentChildren;
}

export function Lobby({ series, chatPanel, friendsForm, reportButton, ...view }: LobbyProps) {
  const { race, me, away } = view;
  const host = hostOf(race, away);
  return (
    <div class={classes("page lobby", me.isHost && "hosting")}>
      <header>
        <p class="eyebrow">
          {labels(gettext("Lobby"), variantName(race.variant), roundLabel(race, series))}
        </p>
        <h1>{gettextJsx("%(host)s’s race", { host: <bdi>{host && nameOf(host)}</bdi> })}</h1>
        <p class="format">{describeFormat(race)}</p>
      </header>
      <div class="columns">
        <div>
          <Players {...view}>{reportButton}</Players>
          {chatPanel}
        </div>
        <div>
          <SeriesPanel {...view} series={series} />
          <Invitation
            title={gettext("Invite friends")}
            label={gettext("Invitation link")}
            path={raceUrl(race.code)}
          >
            {friendsForm}
            <p class="help">
              {gettext("The link also leads to every rematch.")} <ScreenLinks race={race} />
            </p>
          </Invitation>
          <Rules {...view} />
        </div>
      </div>
    </div>
  );
}
