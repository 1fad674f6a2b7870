/** Before the start: who is here, what to do next, and the link. All else is a tap away. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { Sheet } from "../../common/dialog.tsx";
import { InviteBar, QrCode } from "../../common/links.tsx";
import { nameOf } from "../../common/players.ts";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import { raceUrl } from "../../common/urls.ts";
import { roundLabel, SeriesPanel } from "../../rematches/series.tsx";
import { DealSearch, OtherBrowserLink, ScreenLinks } from "../notes.tsx";
import { isDealing, isSolo } from "../scene.ts";
import { hostOf } from "../seating.ts";
import { summaryOf } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { Joining } from "./joining.tsx";
import { nextStep } from "./next-step.ts";
import { ChatTool, SheetButton } from "./parts.tsx";
import { Applicants, Players } from "./players.tsx";
import { Readiness } from "./readiness.tsx";
import { Rules } from "./rules.tsx";
import { Runners } from "./runners.tsx";
import { ChangeSettings } from "./settings.tsx";

interface LobbyProps extends RaceView {
  series: Api.Series;
  chatPanel: ComponentChildren;
  friendsForm: ComponentChildren;
  reportButton: ComponentChildren;
}

export function Lobby({ series, chatPanel, friendsForm, reportButton, ...view }: LobbyProps) {
  const { race, me, away, live } = view;
  const host = hostOf(race, away);
  const path = raceUrl(race.code);
  const [showsPlayers, setShowsPlayers] = useState(false);
  const showPlayers = () => setShowsPlayers(true);
  return (
    <div class="lobby felt">
      <div class="lobby-main">
        <header>
          <h1>{gettextJsx("%(host)s’s race", { host: <bdi>{host && nameOf(host)}</bdi> })}</h1>
          <SheetButton
            id="rules"
            class="icon format"
            label={labels(...summaryOf(race), roundLabel(race, series))}
            title={gettext("This race")}
          >
            <Rules {...view} />
          </SheetButton>
        </header>
        <Runners {...view} onAddBot={showPlayers} />
        <div class="lobby-actions">
          {!me.seat && <Joining {...view} />}
          {me.isHost && <Applicants {...view} />}
          <Readiness {...view} />
          {isDealing(race) && <DealSearch race={race} />}
          <InviteBar
            label={gettext("Invitation link")}
            path={path}
            isPrimary={nextStep(view) === "invite"}
          >
            {friendsForm}
            <p class="help">
              <ScreenLinks race={race} />
            </p>
          </InviteBar>
          <div class="lobby-tools">
            <button class="icon to-players" onClick={showPlayers}>{gettext("Players")}</button>
            {me.isHost && <ChangeSettings race={race} />}
            {chatPanel && <ChatTool />}
            <SheetButton id="more" class="icon to-more" label={gettext("More")}>
              <SoundSwitch />
              <OtherBrowserLink {...view} />
            </SheetButton>
            {me.seat && (
              <button class="icon leave" onClick={() => live.act("leave")}>
                {gettext("Leave")}
              </button>
            )}
          </div>
        </div>
      </div>
      {!isSolo(race) && (
        <div class="lobby-side">
          <SeriesPanel {...view} series={series} />
          {me.isHost && !series.standings.length && (
            <p class="panel scan">
              <QrCode path={path} /> {gettext("Scan to join")}
            </p>
          )}
          {chatPanel}
        </div>
      )}
      {showsPlayers && (
        <Sheet
          id="players"
          title={gettext("Players")}
          onClose={() => setShowsPlayers(false)}
        >
          <Players {...view} />
          {reportButton}
        </Sheet>
      )}
    </div>
  );
}
