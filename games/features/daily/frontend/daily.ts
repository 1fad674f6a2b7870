/** The daily page: when the next deal comes, and that this day is over once it has. */

import { findAll, reveal, write } from "@/emperor_site/frontend/dom.ts";
import "@/emperor_site/frontend/copying.ts";

for (const nextDeal of findAll("#next-deal")) {
  const comes = new Date(nextDeal.getAttribute("datetime") ?? "");
  // By the server's clock, since the reader's may be wrong. A timer would stop while a phone sleeps.
  const ahead = comes.getTime() - Number(nextDeal.dataset.msLeft) - Date.now();
  const time = comes.toLocaleTimeString([], { timeStyle: "short" });
  const show = () => {
    const now = new Date(Date.now() + ahead);
    const day = now.getDate() === comes.getDate() ? "today" : "tomorrow";
    write(nextDeal, `The next comes ${day} at ${time}, your time.`);
    reveal(document, { today: now < comes, elsewhere: now.getDate() !== now.getUTCDate() });
  };
  show();
  setInterval(show, 1000);
}
