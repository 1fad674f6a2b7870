/** The dialog with the result's picture. Where the device has a share sheet, it offers that too. */

import { find } from "@/emperor_site/frontend/dom.ts";

export function openShare() {
  const dialog = (find("#share")) as HTMLDialogElement;
  const { value: url } = (find("#result-link")) as HTMLInputElement;
  const send = find(".send", dialog);
  send.hidden = !navigator.share;
  // It rejects when the sheet is closed with nothing sent.
  send.onclick = () => navigator.share({ url }).catch(() => {});
  dialog.showModal();
}
