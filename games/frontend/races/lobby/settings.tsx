/** The host's dialog for changing a race. Its fields are Django's, the same as for a new race. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { sentences } from "@/emperor_site/frontend/intl.ts";
import { Dialog } from "../../common/dialog.tsx";
import { useNotifier } from "../../common/notices.tsx";
import { NO_ANSWER, request } from "../../live/api.ts";
import { markFaults, readSettings, writeSettings } from "./settings-fields.ts";

export function ChangeSettings({ race }: { race: Api.Race }) {
  const { notify } = useNotifier();
  const [fieldsHtml, setFieldsHtml] = useState<string | null>(null);
  async function open() {
    const html = await fetch("/new/fields/").then((response) => response.ok ? response.text() : "")
      .catch(() => "");
    if (html) setFieldsHtml(html);
    else notify(NO_ANSWER);
  }
  return (
    <>
      <button id="change-settings" class="icon to-settings" onClick={open}>
        {gettext("Settings")}
      </button>
      {fieldsHtml && (
        <SettingsDialog
          race={race}
          fieldsHtml={fieldsHtml}
          onClose={() => setFieldsHtml(null)}
        />
      )}
    </>
  );
}

interface SettingsDialogProps {
  race: Api.Race;
  fieldsHtml: string;
  onClose(): void;
}

function SettingsDialog({ race, fieldsHtml, onClose }: SettingsDialogProps) {
  const form = useRef<HTMLFormElement>(null);
  const asOpened = useRef<Record<string, unknown>>({});
  const [fault, setFault] = useState("");
  useLayoutEffect(() => {
    writeSettings(form.current!, race);
    asOpened.current = readSettings(form.current!);
  }, []);

  /** Sends only what was changed in the form, as someone else may have changed the rest meanwhile. */
  async function save(event: Event) {
    event.preventDefault();
    const changed = Object.entries(readSettings(form.current!))
      .filter(([name, value]) => value !== asOpened.current[name]);
    const { refusal } = await request("PATCH", `races/${race.code}/`, Object.fromEntries(changed));
    if (!refusal) return onClose();
    const { fields = {}, message } = refusal;
    if (form.current) markFaults(form.current, Object.keys(fields));
    setFault(sentences(...Object.values(fields).flat()) || message);
  }

  return (
    <Dialog id="settings" onClose={onClose}>
      <form ref={form} class="stack" onSubmit={save}>
        <h2 id="settings-title">
          {gettext("Settings")} <small>{gettext("A change clears everyone’s Ready.")}</small>
        </h2>
        {race.seed_chosen && (
          <div class="field checkbox">
            <label for="keep-seed">{gettext("Keep the chosen seed")}</label>
            <input id="keep-seed" type="checkbox" defaultChecked />
          </div>
        )}
        <div class="stack" dangerouslySetInnerHTML={{ __html: fieldsHtml }} />
        <footer class="stack">
          <p class="message fault" role="alert">{fault}</p>
          <div class="buttons">
            <button type="button" onClick={onClose}>{gettext("Cancel")}</button>
            <button class="primary">{gettext("Save")}</button>
          </div>
        </footer>
      </form>
    </Dialog>
  );
}
