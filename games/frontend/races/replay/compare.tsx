/** Two games of a replay beside each other: where they parted, and where the lead changed. */

import { find, write } from "@/emperor_site/frontend/dom.ts";
import { clockAt, count } from "../../common/format.ts";
import { nameOf } from "../../common/players.ts";
import { captionOf } from "./captions.ts";
import { partingOf } from "./parting.ts";
import type { Timeline } from "./timeline.ts";
import type { Replay } from "./replay.ts";

export class Compare {
  #pair: Timeline | null = null;
  #rival;
  #jumps;
  #news;
  #replay;
  #you;

  /** @param games By place. */
  constructor(root: HTMLElement, replay: Replay, games: Api.Standing[], you: string | null) {
    this.#replay = replay;
    this.#you = you;
    this.#rival = (find("select", root)) as HTMLSelectElement;
    this.#jumps = find(".jumps", root);
    this.#news = find("p", root);
    const own = games.find(({ player }) => player === you) ?? games[0];
    const rivals = games.filter((game) => game !== own);
    this.#rival.append(...rivals.map((rival) => new Option(nameOf(rival), rival.player)));
    if (you) write(find(".parting", root), "Where you parted");

    const inSight = (action: () => void): () => void => () => {
      action();
      root.scrollIntoView();
    };
    this.#rival.onchange = inSight(() => {
      const { value } = this.#rival;
      this.#pair = replay.compare(value ? [own.player, value] : null);
      this.#jumps.hidden = !value;
      if (value) this.#showParting();
    });
    find(".parting", root).onclick = inSight(() => this.#showParting());
    find(".next-lead", root).onclick = inSight(() => this.#showNextLead());
  }

  /** The replay has moved on from the last jump. */
  forget() {
    write(this.#news, "");
  }

  #who(row: Api.Standing) {
    return row.player === this.#you ? "You" : nameOf(row);
  }

  #showParting() {
    if (!this.#pair) return;
    const { games } = this.#pair;
    const seqs = partingOf(games[0], games[1]);
    const ways = games.map((game, index) => {
      const step = game.steps[seqs[index]];
      const time = step && clockAt(step.ms);
      const way = step ? `${captionOf(game, seqs[index] + 1)} (${time})` : "made no more moves";
      return `${this.#who(game.row)}: ${way}.`;
    });
    this.#replay.showNextMoves(seqs);
    if (games.every(({ steps }, index) => seqs[index] === steps.length)) {
      return write(this.#news, "The games did not part for good. They ended on the same table.");
    }
    const which = games.some(({ row }) => row.restarts) ? "first tries" : "games";
    const shared = seqs[0]
      ? `The ${which} parted after ${count(seqs[0], "move")}.`
      : `The ${which} parted at the deal.`;
    write(this.#news, [shared, ...ways].join(" "));
  }

  #showNextLead() {
    if (!this.#pair) return;
    const [first, ...changes] = this.#pair.leads;
    const lead = changes.find(({ made }) => made > this.#replay.made) ?? changes[0] ?? first;
    if (!lead) return write(this.#news, "Neither sent a card home.");
    const { row } = this.#pair.gameOf(lead.player);
    this.#replay.jump(lead.made);
    write(
      this.#news,
      lead === first
        ? `${this.#who(row)} led from the first card home, and the lead never changed.`
        : `${this.#who(row)} took the lead, with ${count(lead.best, "card")}. ` +
          `That is change ${changes.indexOf(lead) + 1} of ${changes.length}.`,
    );
  }
}
