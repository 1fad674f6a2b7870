/** The result's picture and its link. Where the device has a share sheet, it offers that too. */

import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { SheetButton } from "@/games/frontend/common/dialog.tsx";
import { CopyLink } from "@/games/frontend/common/links.tsx";
import { site } from "@/games/frontend/common/site.ts";
import { raceUrl, resultsUrl } from "@/games/frontend/common/urls.ts";

export function ShareButton({ race }: { race: Api.Race }) {
  const url = site.url + resultsUrl(race.code);
  const picture = `${raceUrl(race.code)}result.png`;
  // It rejects when the sheet is closed with nothing sent.
  const send = () => navigator.share({ url }).catch(() => {});
  return (
    <SheetButton id="share" label={gettext("Share")} title={gettext("Share the result")}>
      <img src={picture} alt={gettext("The places, as a picture")} width="1200" height="630" />
      <CopyLink id="result-link" label={gettext("Link to the result")} url={url} />
      <div class="buttons">
        {"share" in navigator && <button class="primary" onClick={send}>{gettext("Send…")}</button>}
        <a class="button" href={picture} download={`emperor-${race.code}.png`}>
          {gettext("Save picture")}
        </a>
      </div>
    </SheetButton>
  );
}
