/** How long a game could still have been won. It claims only what the solver has proven. */

import { find, write } from "../../site/dom.js";
import { gamesOf, isOwn, nameOf } from "../common/players.js";
import { request } from "../live/api.js";

/** @typedef {import("../live/race.js").LiveRace} LiveRace */
/** @typedef {import("../races/replay/replay.js").Replay} Replay */

const ASK_EVERY_MS = 1000;

/** @type {(live: LiveRace, replay: Replay) => void} */
export function offerReview(live, replay) {
  const root = find("#review");
  const games = gamesOf(live.race).filter(({ seq, best }) => seq > 0 && best < live.race.target);
  root.hidden = !games.length;
  if (root.querySelector("form")) new Review(root, live, replay, games);
}

class Review {
  /** Counts the questions, so that the answer to an earlier one is dropped. */
  #asked = 0;
  #progress;
  #finding;
  #showLine;
  #live;
  #replay;

  /**
   * @param {HTMLElement} root
   * @param {LiveRace} live
   * @param {Replay} replay
   * @param {Api.Standing[]} games
   */
  constructor(root, live, replay, games) {
    this.#live = live;
    this.#replay = replay;
    this.#progress = /** @type {HTMLProgressElement} */ (find("progress", root));
    this.#finding = find(".finding", root);
    this.#showLine = find(".show-line", root);

    const choice = /** @type {HTMLSelectElement} */ (find("select", root));
    choice.append(...games.map((game) => {
      const own = isOwn(game, live);
      return new Option(own ? "Your game" : nameOf(game), game.player, own, own);
    }));
    choice.addEventListener("change", () => this.#clear());
    find("form", root).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#review(games[choice.selectedIndex]);
    });
  }

  #clear() {
    this.#asked += 1;
    this.#progress.hidden = this.#showLine.hidden = true;
    write(this.#finding, "");
  }

  /** @param {Api.Standing} game */
  async #review(game) {
    this.#clear();
    const asked = this.#asked;
    const route = `races/${this.#live.race.code}/review/`;
    const { player } = game;
    this.#showProgress(0);

    /** @type {{answer?: Api.Review, refusal?: Api.Refusal}} */
    let reply = await request("POST", route, { player });
    while (asked === this.#asked && reply.answer && !reply.answer.done) {
      this.#showProgress(reply.answer.progress);
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
      reply = await request("GET", `${route}?${new URLSearchParams({ player })}`);
    }
    if (asked !== this.#asked) return;
    this.#progress.hidden = true;
    if (reply.answer) this.#conclude(game, reply.answer);
    else write(this.#finding, reply.refusal?.message ?? "");
  }

  /** @param {number} share */
  #showProgress(share) {
    Object.assign(this.#progress, { hidden: false, value: share });
    write(this.#finding, `Reviewing… ${Math.round(share * 100)}%`);
  }

  /** @type {(game: Api.Standing, finding: Api.Review) => void} */
  #conclude(game, { winnable_at: seq, steps }) {
    if (seq === null) {
      return write(this.#finding, "No win was found. That does not prove that there was none.");
    }
    const who = isOwn(game, this.#live) ? "You" : nameOf(game);
    const claim = seq ? `could still have won at move ${seq}` : "could have won from the deal";
    const after = seq === game.seq ? ", where the game ended." : ". After that, no win was found.";
    write(this.#finding, `${who} ${claim}${after}`);
    this.#showLine.hidden = false;
    this.#showLine.onclick = () => this.#replay.playLine(game, seq, steps);
  }
}
