/** The track: a lane for each player, by place, with a runner at their best. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { outcome } from "../common/format.ts";
import { byPlayer, List } from "../common/list.ts";
import { reducedMotion } from "../table/cards.ts";
import { describeMove } from "../table/words.ts";
import { describePlayer, drawFoundations, nearest } from "./rows.ts";
import type { LiveRace } from "../live/race.ts";

/** No player has this key. */
const SHARED = { player: "*", name: "Shared board", mark: "" };
const GLIDE = { duration: 450, easing: "cubic-bezier(.2, .7, .3, 1)" };
/** Further down, a lane is seldom in sight, and just jumps. */
const GLIDING = 16;

export class Standings {
  #element = find("#standings");
  #list: List<Api.Standing> = new List(this.#element, byPlayer);
  #away: string[] = [];
  #order = "";

  /** @param rows Those to show. */
  show(live: LiveRace, rows: Api.Standing[] = live.race.standings) {
    if (live.race.together) return this.#showShared(live, rows);
    const near = nearest(rows, live.you);
    const gliding = reducedMotion.matches ? [] : [...rows.slice(0, GLIDING), ...near];
    const order = rows.map(byPlayer).join(" ");
    const tops = gliding.length && order !== this.#order ? this.#tops() : new Map();
    const overtaking: HTMLElement[] = [];
    this.#list.show(rows, (entry, row, before) => {
      entry.classList.toggle("far", !near.includes(row));
      if (tops.has(entry) && gliding.includes(row)) overtaking.push(entry);
      if (row === before && live.away === this.#away) return;
      entry.classList.remove("partner");
      describePlayer(entry, row, live);
      if (row.status === "won") fill(entry, { state: outcome(row) });
      drawLane(entry, row, live.race, gliding.includes(row) ? before : undefined);
    });
    const shifts = overtaking.map((entry) => ({ entry, by: tops.get(entry) - entry.offsetTop }));
    for (const { entry, by } of shifts) {
      if (by) entry.animate({ transform: [`translateY(${by}px)`, "none"] }, GLIDE);
    }
    this.#away = live.away;
    this.#order = order;
  }

  /** Where the lanes that are laid out lie now. */
  #tops() {
    const entries = [...this.#element.children] as HTMLElement[];
    return new Map(entries.filter((one) => one.offsetParent).map((one) => [one, one.offsetTop]));
  }

  /** One lane, and then the players, with the last move by its maker. */
  #showShared(live: LiveRace, rows: Api.Standing[]) {
    const last = live.moves.stored?.last;
    const board = rows.slice(0, 1).map((row) => ({ ...row, ...SHARED }));
    this.#list.show([...board, ...rows], (entry, row, before) => {
      const isPartner = row.player !== SHARED.player;
      describePlayer(entry, row, live);
      entry.classList.remove("far");
      entry.classList.toggle("partner", isPartner);
      if (!isPartner) drawLane(entry, row, live.race, reducedMotion.matches ? undefined : before);
      else if (row.player === last?.player && !live.isAway(row.player)) {
        fill(entry, { state: describeMove(last.move) });
      }
    });
  }
}

/** A transition would be lost in the very lane that overtakes, as its element is moved. */
function drawLane(
  entry: HTMLElement,
  row: Api.Standing,
  { target }: Api.Race,
  from?: Api.Standing,
) {
  const lane = find(".lane", entry);
  lane.style.setProperty("--best", String(row.best / target));
  lane.style.setProperty("--now", String(row.score / target));
  drawFoundations(find(".foundations", entry), row.foundations);
  if (!from || from.best === row.best) return;
  const transform = [from, row].map(({ best }) => `translateX(${100 * best / target}%)`);
  find(".runner", lane).animate({ transform }, GLIDE);
}
