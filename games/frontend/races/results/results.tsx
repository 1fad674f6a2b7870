/** After the finish: the places, and then all that looks back on the race. */

import { create, fill, find, write } from "@/emperor_site/frontend/dom.ts";
import { count, raceTime } from "../../common/format.ts";
import { byPlayer, List } from "../../common/list.ts";
import { gamesOf, nameOf } from "../../common/players.ts";
import { recall } from "../../common/storage.ts";
import { offerReport } from "@/games/features/moderation/frontend/report.ts";
import { offerReview } from "@/games/features/reviews/frontend/review.ts";
import { openShare } from "@/games/features/sharing/frontend/share.ts";
import { showReplay } from "../replay/replay.ts";
import { describePlayer } from "../rows.ts";
import { marginOf, reasonFor } from "./margins.ts";
import { Podium } from "./podium.ts";
import { showProof } from "./proof.ts";
import type { Replay } from "../replay/replay.ts";
import type { LiveRace } from "../../live/race.ts";

export class Results {
  #places: List<Api.Standing> = new List(find("#places"), byPlayer);
  #podium = new Podium();
  #shown: Api.Race | null = null;
  #replay: Replay | undefined;
  #loaded = false;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
    find("#open-share").addEventListener("click", openShare);
  }

  show(finished: boolean) {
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

/** @param row In a list, it has no tag to hold its mark. */
const marked = (row: Api.Standing) => ({ ...row, name: nameOf(row) });

/** @param row A member's name leads to their profile. */
function named({ name, profile }: Api.Standing) {
  const text = create("bdi", {}, name);
  return profile ? create("a", { href: `/players/${encodeURIComponent(profile)}/` }, text) : text;
}

const RECORDS: Record<string, string> = { best: "score", fastest: "fastest win" };

const recordsOf = ({ records }: Api.Standing) =>
  records.length ? `New personal best: ${records.map((kind) => RECORDS[kind]).join(" and ")}` : "";

function ratingOf({ rating }: Api.Standing) {
  if (!rating) return "";
  const change = rating.after - rating.before;
  return `Rating ${rating.after} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}
