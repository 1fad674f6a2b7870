/** Asking the moderators to look at someone's game. */

import { find } from "@/emperor_site/frontend/dom.ts";
import { notify } from "@/games/frontend/common/notice.ts";
import { gamesOf, isOwn, isPerson, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import type { LiveRace } from "@/games/frontend/live/race.ts";

export function offerReport(live: LiveRace) {
  const dialog = document.querySelector("dialog#report");
  const games = gamesOf(live.race)
    .filter((game) => game.place && isPerson(game) && !isOwn(game, live));
  if (!(dialog instanceof HTMLDialogElement) || !games.length) return;
  const form = (find("form", dialog)) as HTMLFormElement;
  const [opener, fault] = [find("#open-report"), find(".fault", form)];

  find("select", form).append(...games.map((game) => new Option(nameOf(game), game.player)));
  opener.hidden = false;
  opener.addEventListener("click", () => {
    fault.textContent = "";
    dialog.showModal();
  });
  form.addEventListener("submit", async (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    const body = Object.fromEntries(new FormData(form));
    const { refusal } = await request("POST", `races/${live.race.code}/report/`, body);
    if (refusal) return void (fault.textContent = refusal.fields?.reason?.[0] ?? refusal.message);
    form.reset();
    dialog.close();
    notify("Your report is with the moderators.");
  });
}
