/** After the finish: the places, and then all that looks back on the race. */

import { create, fill, find, write } from "@/emperor_site/frontend/dom.js";
import { count, raceTime } from "../../common/format.js";
import { byPlayer, List } from "../../common/list.js";
import { gamesOf, nameOf } from "../../common/players.js";
import { recall } from "../../common/storage.js";
import { offerReport } from "@/games/features/moderation/frontend/report.js";
import { offerReview } from "@/games/features/reviews/frontend/review.js";
import { openShare } from "@/games/features/sharing/frontend/share.js";
import { showReplay } from "../replay/replay.js";
import { describePlayer } from "../rows.js";
import { marginOf, reasonFor } from "./margins.js";
import { Podium } from "./podium.js";
import { showProof } from "./proof.js";

export class Results {
  /** @type {List<Api.Standing>} */
  #places = new List(find("#places"), byPlayer);
  #podium = new Podium();
  /** @type {Api.Race | null} */
  #shown = null;
  /** @type {import("../replay/replay.js").Replay | undefined} */
  #replay;
  #loaded = false;
  #live;

  /** @param {import("../../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    find("#open-share").addEventListener("click", openShare);
  }

  /** @param {boolean} finished */
  show(finished) {
    const { race } = this.#live;
    if (!finished || race === this.#shown) return;
    if (!this.#loaded && !this.#live.sealed) this.#loadExtras();
    this.#shown = race;
    this.#replay?.restate(race);
    const games = gamesOf(race);
    this.#podium.show(this.#live);
    write(find("#margin"), race.together ? "" : marginOf(this.#live.seat, games));
    this.#places.show(games, (entry, row, before) => {
      describePlayer(entry, row, this.#live);
      if (race.together || row.name !== before?.name || row.profile !== before?.profile) {
        const names = (race.together ? race.standings.map(marked) : [row])
          .flatMap((one) => [", ", named(one)]);
        find(".names", entry).replaceChildren(...names.slice(1));
      }
      fill(entry, {
        why: reasonFor(row, games),
        rating: ratingOf(row),
        records: recordsOf(row),
        restarts: row.restarts ? `· ${count(row.restarts, "restart")}` : "",
        best: row.best,
        reached: row.best && (row.best_ms || race.head_start === null)
          ? raceTime(row.best_ms)
          : "–",
        moves: row.seq,
      });
    });
  }

  async #loadExtras() {
    this.#loaded = true;
    const live = this.#live;
    const root = find("#replay");
    try {
      showProof(find("#proof"), live.race, recall(live.race.code, "sessionStorage"));
      offerReport(live);
      this.#replay = await showReplay(root, live);
      if (this.#replay) offerReview(live, this.#replay);
    } catch (error) {
      root.dataset.state = "failed";
      reportError(error);
    }
  }
}

/** @param {Api.Standing} row In a list, it has no tag to hold its mark. */
const marked = (row) => ({ ...row, name: nameOf(row) });

/** @param {Api.Standing} row A member's name leads to their profile. */
function named({ name, profile }) {
  const text = create("bdi", {}, name);
  return profile ? create("a", { href: `/players/${encodeURIComponent(profile)}/` }, text) : text;
}

/** @type {Record<string, string>} */
const RECORDS = { best: "score", fastest: "fastest win" };

/** @param {Api.Standing} row */
const recordsOf = ({ records }) =>
  records.length ? `New personal best: ${records.map((kind) => RECORDS[kind]).join(" and ")}` : "";

/** @param {Api.Standing} row */
function ratingOf({ rating }) {
  if (!rating) return "";
  const change = rating.after - rating.before;
  return `Rating ${rating.after} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}
