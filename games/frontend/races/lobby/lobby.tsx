/** Before the start: who is here, what to do next, and the link. All else is a tap away. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { gettextJsx } from "@/emperor_site/frontend/i18n-jsx.tsx";
import { labels } from "@/emperor_site/frontend/intl.ts";
import { Sheet, SheetButton } from "../../common/dialog.tsx";
import { InviteBar, InviteButton, QrCode } from "../../common/links.tsx";
import { nameOf } from "../../common/players.ts";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import { raceUrl } from "../../common/urls.ts";
import { roundLabel, SeriesPanel } from "../../rematches/series.tsx";
import { ThemeChooser } from "../../themes/chooser.tsx";
import { DealSearch, OtherBrowserLink, ratedApart, ScreenLinks } from "../notes.tsx";
import { isDealing, isSolo } from "../scene.ts";
import { hostOf, isFull } from "../seating.ts";
import { summaryOf } from "../terms.ts";
import type { RaceView } from "../view.ts";
import { Joining } from "./joining.tsx";
import { nextStep } from "./next-step.ts";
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
  const invitation = {
    label: gettext("Invitation link"),
    path,
    children: (
      <>
        {friendsForm}
        <p class="help">
          <ScreenLinks race={race} />
        </p>
      </>
    ),
  };
  const ratingNote = ratedApart(race);
  return (
    <div class="lobby felt">
      <div class="lobby-main">
        <header>
          <h1>{gettextJsx("%(host)s’s race", { host: <bdi>{host && nameOf(host)}</bdi> })}</h1>
          <SheetButton
            id="rules"
            class="format"
            label={labels(
              ...summaryOf(race),
              race.watch === "open" && gettext("Open boards"),
              roundLabel(race, series),
            )}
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
          {me.seat && <InviteBar {...invitation} isPrimary={nextStep(view) === "invite"} />}
          {ratingNote && <p class="help">{ratingNote}</p>}
          <div class="lobby-tools">
            {!me.seat && <InviteButton {...invitation} />}
            <button class="icon to-players" onClick={showPlayers}>{gettext("Players")}</button>
            {me.isHost && <ChangeSettings race={race} />}
            <SheetButton id="more" class="to-more" label={gettext("More")}>
              <SoundSwitch />
              <ThemeChooser />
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
          {me.isHost && !isFull(race) && !series.standings.length && (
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
