/** The dialog with the result's picture. Where the device has a share sheet, it offers that too. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Dialog } from "@/games/frontend/common/dialog.tsx";
import { CopyLink } from "@/games/frontend/common/links.tsx";
import { raceUrl } from "@/games/frontend/common/urls.ts";

export function ShareButton({ race }: { race: Api.Race }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button id="open-share" onClick={() => setOpen(true)}>{gettext("Share")}</button>
      {isOpen && <ShareDialog race={race} onClose={() => setOpen(false)} />}
    </>
  );
}

function ShareDialog({ race, onClose }: { race: Api.Race; onClose(): void }) {
  const url = `${race.url}?results`;
  const picture = `${raceUrl(race.code)}result.png`;
  // It rejects when the sheet is closed with nothing sent.
  const send = () => navigator.share({ url }).catch(() => {});
  return (
    <Dialog id="share" onClose={onClose}>
      <div class="stack">
        <h2 id="share-title">{gettext("Share the result")}</h2>
        <img src={picture} alt={gettext("The places, as a picture")} width="1200" height="630" />
        <CopyLink id="result-link" label={gettext("Link to the result")} url={url} />
        <div class="buttons">
          {"share" in navigator && (
            <button class="primary" onClick={send}>{gettext("Send…")}</button>
          )}
          <a class="button" href={picture} download={`emperor-${race.code}.png`}>
            {gettext("Save picture")}
          </a>
          <button onClick={onClose}>{gettext("Close")}</button>
        </div>
      </div>
    </Dialog>
  );
}
