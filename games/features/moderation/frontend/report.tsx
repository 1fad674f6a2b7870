/** Asking the moderators to look at someone's game. */

import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Dialog } from "@/games/frontend/common/dialog.tsx";
import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { gamesOf, isOwn, isPerson, nameOf } from "@/games/frontend/common/players.ts";
import { site } from "@/games/frontend/common/site.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { RaceView } from "@/games/frontend/races/view.ts";

export function ReportButton({ race, you, me }: RaceView) {
  const [isOpen, setOpen] = useState(false);
  const games = gamesOf(race).filter((game) =>
    game.place && isPerson(game) && !isOwn(game, race, you)
  );
  return me.player !== null && games.length > 0 && (
    <>
      <button id="open-report" type="button" class="quiet" onClick={() => setOpen(true)}>
        {gettext("Report a game")}
      </button>
      {isOpen && <ReportDialog code={race.code} games={games} onClose={() => setOpen(false)} />}
    </>
  );
}

function ReportDialog(
  { code, games, onClose }: { code: string; games: Api.Standing[]; onClose(): void },
) {
  const { notify } = useNotifier();
  const [fault, setFault] = useState<string | null>(null);
  async function send(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const body = Object.fromEntries(new FormData(event.currentTarget));
    const { refusal } = await request("POST", `races/${code}/report/`, body);
    if (refusal) return setFault(refusal.fields?.reason?.[0] ?? refusal.message);
    onClose();
    notify(gettext("Your report is with the moderators."));
  }
  return (
    <Dialog id="report" onClose={onClose}>
      <form class="stack" onSubmit={send}>
        <h2 id="report-title">{gettext("Report a game")}</h2>
        <p class="help">
          {gettext("A moderator will look at it. A report changes nothing by itself.")}
        </p>
        <div class="field">
          <label for="reported">{gettext("Whose game")}</label>
          <select id="reported" name="player">
            {games.map((game) => (
              <option key={game.player} value={game.player}>{nameOf(game)}</option>
            ))}
          </select>
        </div>
        <div class="field">
          <label for="reason">{gettext("Reason")}</label>
          <input
            id="reason"
            name="reason"
            maxLength={site.longest_report}
            autocomplete="off"
            required
          />
        </div>
        <p class="message fault" role="alert">{fault}</p>
        <div class="buttons">
          <button class="primary">{gettext("Send report")}</button>
          <button type="button" onClick={onClose}>{gettext("Cancel")}</button>
        </div>
      </form>
    </Dialog>
  );
}
