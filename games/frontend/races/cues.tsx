/** For a reader whose eyes are elsewhere: the tab's title, sound, a banner and a glow. */

import { fill, find } from "@/emperor_site/frontend/dom.ts";
import { page } from "../common/page.ts";
import { Sound } from "./sound.ts";
import type { LiveRace } from "../live/race.ts";
import type { Highlight } from "./highlights.ts";

const GO_SHOWN_SECONDS = 3;
const BEEPS = 5;
const SHOWN_MS = 3000;
/** While one is shown, only one that stands as early here takes its place. */
const BY_WEIGHT = ["won", "minute", "near", "ahead", "overtaken", "lead"];
const LEADS = BY_WEIGHT.indexOf("ahead");

export class Cues {
  sound = new Sound();
  #banner = find("#highlight");
  #glow = find("#glow");
  #shown = 0;
  #sounded = 0;
  #live;

  constructor(live: LiveRace) {
    this.#live = live;
  }

  feel({ kind, text }: Highlight) {
    if (kind === "aside") return;
    const rank = (kind?: string) => kind ? Math.min(BY_WEIGHT.indexOf(kind), LEADS) : Infinity;
    if (rank(kind) > rank(this.#banner.dataset.kind)) return;
    this.sound.play(kind);
    if (this.#live.race.status !== "running") return this.#show("");
    this.#show(text, kind);
    clearTimeout(this.#shown);
    this.#shown = setTimeout(() => this.#show(""), kind === "won" ? 2 * SHOWN_MS : SHOWN_MS);
  }

  /** @param toStart Whole seconds, and negative after the start. */
  tick(toStart: number) {
    const { variant, seats, status } = this.#live.race;
    const cue = this.#cue(toStart);
    const title = `${cue && `${cue} · `}${page.variants[variant]} ${seats > 1 ? "race" : "solo"}`;
    if (title !== document.title) document.title = title;

    const second = status === "countdown" ? Math.max(toStart, 0) : 0;
    if (second === this.#sounded) return;
    this.#sounded = second;
    if (second <= BEEPS) this.sound.play(second ? "count" : "go");
  }

  #show(text: string, kind: string = "") {
    this.#banner.dataset.kind = this.#glow.dataset.kind = kind;
    fill(this.#banner, { highlight: text });
  }

  #cue(toStart: number) {
    const { status, rematch, seats } = this.#live.race;
    if (rematch) return "Rematch";
    if (status === "finished") return "Results";
    if (status === "countdown" && toStart === Infinity) return "Dealing";
    if (status === "countdown" && toStart > 0) return `Starts in ${toStart}`;
    const begun = status === "countdown" || status === "running";
    return begun && seats > 1 && toStart > -GO_SHOWN_SECONDS ? "Go!" : "";
  }
}
