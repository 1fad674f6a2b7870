/** The daily page: when the next deal comes, and that this day is over once it has. */

import { find, findAll } from "@/emperor_site/frontend/dom.ts";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { formatHour } from "@/emperor_site/frontend/intl.ts";
import "@/emperor_site/frontend/copying.ts";

/** Writing the same text again would undo a selection. */
function write(element: HTMLElement, text: string) {
  if (text !== element.textContent) element.textContent = text;
}

for (const nextDeal of findAll("#next-deal")) {
  const comes = new Date(nextDeal.getAttribute("datetime") ?? "");
  // By the server's clock, since the reader's may be wrong. A timer would stop while a phone sleeps.
  const ahead = comes.getTime() - Number(nextDeal.dataset.msLeft) - Date.now();
  const time = formatHour(comes);
  const day = find("#day");
  const date = day.textContent ?? "";
  const show = () => {
    const now = new Date(Date.now() + ahead);
    write(day, now.getDate() === now.getUTCDate() ? date : gettext("%(date)s in UTC", { date }));
    write(
      nextDeal,
      now.getDate() === comes.getDate()
        ? gettext("The next comes today at %(time)s, your time.", { time })
        : gettext("The next comes tomorrow at %(time)s, your time.", { time }),
    );
    for (const element of findAll("[data-while-today]")) element.hidden = now >= comes;
    for (const element of findAll("[data-once-over]")) element.hidden = now < comes;
  };
  show();
  setInterval(show, 1000);
}
