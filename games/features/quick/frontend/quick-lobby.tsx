/** A quick race's lobby: who has come, and how long until the start. */

import { fill, find, findAll, write } from "@/emperor_site/frontend/dom.ts";
import { byPlayer, List } from "@/games/frontend/common/list.ts";
import { hasHadTheLesson } from "@/games/features/learning/frontend/taught.ts";
import { describePlayer } from "@/games/frontend/races/rows.ts";
import type { LiveRace } from "@/games/frontend/live/race.ts";

const TICK_MS = 200;

export class Gathering {
  #seats: List<Api.Standing> = new List(find("#seats"), byPlayer);
  #ready = find("#ready");
  #timer = setInterval(() => this.#tick(), TICK_MS);
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    this.#ready.addEventListener("click", () => live.act("ready", { ready: !live.seat?.ready }));
    for (const button of findAll("[data-leave-for]")) {
      button.addEventListener("click", async () => {
        if (!live.seat || await live.act("leave")) location.assign(button.dataset.leaveFor ?? "");
      });
    }
    if (hasHadTheLesson()) find("#primer").hidden = true;
    this.#tick();
  }

  show(open: boolean) {
    const live = this.#live;
    const { standings } = live.race;
    if (!open) clearInterval(this.#timer);
    this.#seats.show(open ? standings : [], (entry, row) => {
      describePlayer(entry, row, live);
      entry.classList.toggle("ready", row.ready);
      fill(entry, { roles: row === live.seat ? "you" : "", readiness: row.ready ? "Ready" : "" });
    });
    write(this.#ready, standings.length > 1 ? "Ready" : "Start now");
    this.#ready.ariaPressed = standings.length > 1 ? String(Boolean(live.seat?.ready)) : null;
  }

  #tick() {
    const { race: { gathers_until, countdown }, clock } = this.#live;
    const left = Math.max(0, Math.ceil((Date.parse(gathers_until ?? "") - clock.now) / 1000));
    write(find("#gathering"), String(left + countdown));
  }
}
