/** What a spectator seldom needs. */

import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Sheet } from "../../common/dialog.tsx";
import { LanguageButtons } from "../../common/language-buttons.tsx";
import { SoundSwitch } from "../../common/sound-switch.tsx";
import { ScreenLinks } from "../notes.tsx";
import type { RaceView } from "../view.ts";

export function MoreButton(view: RaceView) {
  const [isOpen, setOpen] = useState(false);
  const title = gettext("Sound and screens");
  const note = view.seesBoards && !view.sealed && explainBoards(view);
  return (
    <>
      <button class="more icon" aria-label={title} onClick={() => setOpen(true)} />
      {isOpen && (
        <Sheet id="watching-sheet" title={title} onClose={() => setOpen(false)}>
          <SoundSwitch />
          <p>
            <ScreenLinks race={view.race} />
          </p>
          {note && <p>{note}</p>}
          <LanguageButtons />
        </Sheet>
      )}
    </>
  );
}

function explainBoards({ race }: RaceView) {
  if (race.watch === "open") {
    return gettext("These boards are open, so please keep what you see from the players.");
  }
  return race.watch === "masked" && !race.together &&
    gettext(
      "Everyone has the same deal, so a card stays masked until all who are racing have seen it.",
    );
}
