/** After the finish: the places, and then all that looks back on the race. */

import { create, fill, find, findAll } from "../../../site/dom.js";
import { count, raceTime } from "../../common/format.js";
import { byPlayer, List } from "../../common/list.js";
import { page } from "../../common/page.js";
import { gamesOf, listOf, nameOf } from "../../common/players.js";
import { recall, remember } from "../../common/storage.js";
import { describePlayer } from "../standings.js";

export class Results {
  /** @type {List<Api.Standing>} */
  #places = new List(find("#places"), byPlayer);
  /** @type {Api.Race | null} */
  #shown = null;
  /** @type {import("../replay/replay.js").Replay | undefined} */
  #replay;
  #noted = false;
  #loaded = false;
  #live;

  /** @param {import("../../live/race.js").LiveRace} live */
  constructor(live) {
    this.#live = live;
    find("#solo").addEventListener("submit", () => this.#copySettings());
  }

  /** @param {boolean} finished */
  show(finished) {
    const { race } = this.#live;
    if (!finished) return this.#noteCommitment();
    if (race === this.#shown) return;
    if (!this.#loaded && !this.#live.sealed) this.#loadExtras();
    this.#shown = race;
    this.#replay?.restate(race);
    const games = gamesOf(race);
    this.#places.show(games, (entry, row, before) => {
      describePlayer(entry, row, this.#live);
      if (row.name !== before?.name) {
        const names = (race.together ? race.standings.map(marked) : [row])
          .flatMap((one) => [", ", named(one)]);
        find(".names", entry).replaceChildren(...names.slice(1));
      }
      fill(entry, {
        why: reasonFor(row, games),
        rating: ratingOf(row),
        records: recordsOf(row),
        best: row.best,
        reached: row.best ? raceTime(row.best_ms) : "–",
        moves: row.seq,
      });
    });
  }

  /** A commitment proves something only if it is the one that was shown before the seed. */
  #noteCommitment() {
    const { code, commitment, status } = this.#live.race;
    if (this.#noted || status === "lobby" || !commitment) return;
    this.#noted = true;
    if (!recall(code, "sessionStorage")) remember(code, commitment, "sessionStorage");
  }

  /** None of this is loaded before the finish, which keeps the way to the table short. */
  async #loadExtras() {
    this.#loaded = true;
    const live = this.#live;
    const root = find("#replay");
    try {
      const [{ showProof }, { offerReport }, { offerReview }, { showReplay }] = await Promise.all([
        import("./proof.js"),
        import("../../moderation/report.js"),
        import("../../reviews/review.js"),
        import("../replay/replay.js"),
      ]);
      showProof(find("#proof"), live.race, recall(live.race.code, "sessionStorage"));
      offerReport(live);
      this.#replay = await showReplay(root, live);
      if (this.#replay) offerReview(live, this.#replay);
    } catch (error) {
      root.dataset.state = "failed";
      reportError(error);
    }
  }

  /** A solo game started from this page has this race's rules. */
  #copySettings() {
    /** @type {Record<string, unknown>} */
    const race = this.#live.race;
    for (const field of /** @type {HTMLInputElement[]} */ (findAll("#solo [name]"))) {
      if (field.name in race) field.value = String(race[field.name] ?? "");
    }
  }
}

/** @param {Api.Standing} row In a list, it has no tag to hold its mark. */
const marked = (row) => ({ ...row, name: nameOf(row) });

/** @param {Api.Standing} row A member's name leads to their profile. */
function named({ player, name, kind }) {
  const text = create("bdi", {}, name);
  const href = `/players/${encodeURIComponent(player)}/`;
  return kind === "member" && !page.departed.includes(player) ? create("a", { href }, text) : text;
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

/**
 * @param {Api.Standing} row
 * @param {Api.Standing[]} standings By place.
 */
function reasonFor(row, standings) {
  if (row.status === "voided") return "A moderator struck this result out";
  const rivals = standings.filter((other) => other.place && other.player !== row.player);
  if (!row.place || !rivals.length) return "";
  const { place } = row;
  const tied = rivals.filter((other) => other.place === place);
  if (tied.length) {
    const names = tied.length > 2 ? `${tied.length} others` : listOf(tied);
    return `Level with ${names} on cards${row.best ? " and time" : ""}`;
  }
  const ahead = rivals.findLast((other) => (other.place ?? 0) < place);
  const other = ahead ?? rivals[0];
  const cards = Math.abs(row.best - other.best);
  if (cards) return `${count(cards, "card")} ${ahead ? "fewer" : "more"} than ${nameOf(other)}`;
  return `As many cards as ${nameOf(other)}, ${gap(row, other)} ${ahead ? "later" : "sooner"}`;
}

/** @type {(a: Api.Standing, b: Api.Standing) => string} */
function gap(a, b) {
  const milliseconds = Math.abs(a.best_ms - b.best_ms);
  return milliseconds < 100
    ? `${milliseconds}\u00a0ms`
    : `${(milliseconds / 1000).toFixed(1)}\u00a0s`;
}
