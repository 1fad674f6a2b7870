import { useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { Dialog } from "./dialog.tsx";
import { Emblem } from "./emblem.tsx";
import { EmblemPicker } from "./emblem-picker.tsx";
import type { Named } from "./players.ts";
import { site } from "./site.ts";

/** The page's socket brings the change. */
const EmblemDialog = ({ me, onClose }: { me: Named; onClose(): void }) => (
  <Dialog id="emblem-dialog" onClose={onClose}>
    <h2 id="emblem-dialog-title" class="unseen">{gettext("Your colour and emblem")}</h2>
    <EmblemPicker me={me} options={site.emblem_options} onSaved={onClose}>
      <button type="button" onClick={onClose}>{gettext("Cancel")}</button>
    </EmblemPicker>
  </Dialog>
);

/** The reader's emblem, as a button that opens the picker. Its size follows the font's. */
export function OwnEmblem({ of: me }: { of: Named }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="own-emblem icon"
        aria-label={gettext("Change your colour and emblem")}
        onClick={() => setOpen(true)}
      >
        <Emblem of={me} />
      </button>
      {isOpen && <EmblemDialog me={me} onClose={() => setOpen(false)} />}
    </>
  );
}
