/** Asking for a game's review, and showing its positions. A quick race's player need not ask. */

import { fill, find, write } from "@/emperor_site/frontend/dom.ts";
import { List } from "@/games/frontend/common/list.ts";
import { gamesOf, isOwn, nameOf } from "@/games/frontend/common/players.ts";
import { request } from "@/games/frontend/live/api.ts";
import { offerPractice } from "./practice.ts";
import { Table } from "@/games/frontend/table/table.ts";
import { lessonsOf, paceOf } from "./lessons.ts";
import { offerLine } from "./line.ts";
import type { LiveRace } from "@/games/frontend/live/race.ts";
import type { Replay } from "@/games/frontend/races/replay/replay.ts";
import type { Lesson } from "./lessons.ts";

const ASK_EVERY_MS = 700;

export function offerReview(live: LiveRace, replay: Replay) {
  const root = find("#review");
  const games = gamesOf(live.race).filter(({ seq }) => seq > 0);
  root.hidden = !games.length;
  if (root.querySelector(".ask")) new Review(root, live, replay, games);
}

class Review {
  /** Counts the questions, so that the answer to an earlier one is dropped. */
  #asked = 0;
  #tables: Table[] = [];
  #lessons: List<Lesson>;
  #progress;
  #finding;
  #pace;
  #live;
  #replay;

  constructor(root: HTMLElement, live: LiveRace, replay: Replay, games: Api.Standing[]) {
    this.#live = live;
    this.#replay = replay;
    this.#progress = (find("progress", root)) as HTMLProgressElement;
    this.#finding = find(".finding", root);
    this.#pace = find(".pace", root);
    this.#lessons = new List(find(".moments", root), ({ title }) => title);

    const choice = (find("select", root)) as HTMLSelectElement;
    choice.append(...games.map((game) => {
      const own = isOwn(game, live);
      return new Option(own ? "Your game" : nameOf(game), game.player, own, own);
    }));
    choice.addEventListener("change", () => this.#clear());
    find(".ask", root).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#review(games[choice.selectedIndex]);
    });
    const own = games.find((game) => isOwn(game, live));
    if (own && live.race.quick) this.#review(own);
  }

  #clear() {
    this.#asked += 1;
    this.#progress.hidden = this.#pace.hidden = true;
    for (const table of this.#tables.splice(0)) table.destroy();
    this.#lessons.show([], () => {});
    write(this.#finding, "");
  }

  async #review(game: Api.Standing) {
    this.#clear();
    const asked = this.#asked;
    const route = `races/${this.#live.race.code}/review/`;
    const { player } = game;
    this.#showProgress(0);

    let reply: { answer?: Api.Review; refusal?: Api.Refusal } = await request("POST", route, {
      player,
    });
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

  #showProgress(share: number) {
    Object.assign(this.#progress, { hidden: false, value: share });
    write(this.#finding, `Reviewing… ${Math.round(share * 100)}%`);
  }

  #conclude(game: Api.Standing, review: Api.Review) {
    const { race } = this.#live;
    const who = isOwn(game, this.#live) ? "You" : nameOf(game);
    const { finding, lessons } = lessonsOf(review, { game, who, race });
    const winner = race.standings[0].player === game.player ? game : race.standings[0];
    write(this.#finding, finding);
    write(this.#pace, race.together ? "" : paceOf(game, who, winner));
    this.#pace.hidden = !this.#pace.textContent;
    this.#lessons.show(lessons, (entry, { title, words, seq, marks = [], hasLine }) => {
      fill(entry, { title, words });
      const board = this.#replay.boardOf(game.player, seq);
      const table = new Table(find(".board", entry));
      const pointers = {
        cards: marks.filter(({ depth }) => depth),
        goal: marks.find(({ depth }) => !depth)?.pile,
      };
      table.show(board);
      table.point(pointers);
      this.#tables.push(table);
      offerPractice(entry, { player: game.player, seq }, { words, pointers });
      if (hasLine) offerLine(entry, table, board, review.steps);
    });
  }
}
