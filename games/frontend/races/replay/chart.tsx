/**
 * Everyone's score over time, under a band in the colour of whoever led. Lines differ in their
 * dashes as well as their colour.
 */

import { create } from "@/emperor_site/frontend/dom.ts";
import { clockFace, count } from "../../common/format.ts";
import { colourOf, nameOf } from "../../common/players.ts";
import type { Timeline } from "./timeline.ts";
import type { LiveRace } from "../../live/race.ts";

const MARGIN = { top: 26, right: 16, bottom: 24, left: 30 };
const DASHES = ["", "8 4", "2 4", "10 4 2 4", "4 3"];
const SCORE_STEPS = [1, 2, 5, 10, 26];
const SECOND_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const PIXELS_A_TIME_LABEL = 80;

export class Chart {
  #cursor = shape("line", { class: "cursor" });
  #ms = 0;
  #x = (_ms: number) => 0;
  #svg;
  #timeline;
  #live;

  constructor(figure: HTMLElement, timeline: Timeline, live: LiveRace) {
    this.#svg = (figure.querySelector("svg")) as SVGElement;
    this.#timeline = timeline;
    this.#live = live;
    figure.querySelector("figcaption")?.append(...timeline.games.map(({ row }, index) => {
      const sample = shape("svg", { "aria-hidden": "true" }, this.#line(index, "M0 6H28"));
      return create("span", {}, sample, create("bdi", {}, nameOf(row)));
    }));
    const changes = timeline.leads.length - 1;
    if (timeline.games.length > 1 && changes >= 0) {
      const told = changes ? `changed hands ${count(changes, "time")}` : "never changed hands";
      figure.prepend(
        create("p", { className: "help" }, `The lead ${told}. The band shows who had it.`),
      );
    }
    new ResizeObserver(() => this.#draw()).observe(figure);
  }

  /** @param ms The moment that the replay shows. */
  point(ms: number) {
    this.#ms = ms;
    this.#cursor.setAttribute("transform", `translate(${this.#x(ms)})`);
  }

  #draw() {
    const { width, height } = this.#svg.getBoundingClientRect();
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const { games } = this.#timeline;
    const end = Math.max(this.#timeline.end, 1);
    const best = Math.max(1, ...games.map(({ row }) => row.best));
    const scoreStep = stepFor(best / 4, SCORE_STEPS);
    const top = Math.ceil(best / scoreStep) * scoreStep;
    const timeStep = stepFor(end / 1000 * PIXELS_A_TIME_LABEL / (width || 1), SECOND_STEPS);
    const x = this.#x = (ms) => MARGIN.left + (right - MARGIN.left) * ms / end;
    const y = (score: number) => bottom - (bottom - MARGIN.top) * score / top;

    const scores = multiples(scoreStep, top).flatMap((score) => [
      shape("path", { class: "grid", d: `M${MARGIN.left} ${y(score)}H${right}` }),
      shape("text", { x: MARGIN.left - 6, y: y(score) + 4, "text-anchor": "end" }, String(score)),
    ]);
    const times = multiples(timeStep, end / 1000).map((second) => {
      const at = { x: x(second * 1000), y: height - 6, "text-anchor": "middle" };
      return shape("text", at, clockFace(second));
    });
    const lines = games.map(({ row, moments }, index) => {
      const changes = moments.filter(({ score }, i) => score !== moments[i - 1]?.score);
      const steps = changes.map(({ ms, score }) => `H${x(ms)}V${y(score)}`);
      const onward = row.status === "won" ? "" : `H${right}`;
      return this.#line(index, `M${x(0)} ${y(0)}${steps.join("")}${onward}`);
    });
    const { race } = this.#live;
    const dot = (
      name: string,
      r: number,
      { player, ms, best }: { player: string; ms: number; best: number },
    ): Node => {
      const colour = colourOf(player, race);
      return shape("circle", { class: name, cx: x(ms), cy: y(best), r, "data-colour": colour });
    };
    const leads = (games.length > 1 ? this.#timeline.leads : []).flatMap((lead, index, all) => {
      const colour = { "data-colour": colourOf(lead.player, race) };
      const until = Math.max(x(all[index + 1]?.ms ?? end) - 1, x(lead.ms) + 1);
      const band = shape("path", { class: "lead", d: `M${x(lead.ms)} 6H${until}`, ...colour });
      return index ? [band, dot("overtake", 4, lead)] : band;
    });
    const finishes = games.filter(({ row }) => row.status === "won")
      .map(({ row }) => dot("crossing", 5, { ...row, ms: row.best_ms }));
    if (race.target <= top) {
      scores.push(
        shape("path", { class: "goal", d: `M${MARGIN.left} ${y(race.target)}H${right}` }),
      );
    }
    this.#cursor.setAttribute("y2", String(bottom));
    this.#svg.replaceChildren(
      ...scores,
      ...times,
      this.#cursor,
      ...lines.reverse(),
      ...leads,
      ...finishes,
    );
    this.point(this.#ms);
  }

  #line(index: number, path: string): SVGElement {
    const { player } = this.#timeline.games[index].row;
    return shape("path", {
      class: player === this.#live.you ? "line you" : "line",
      "data-colour": colourOf(player, this.#live.race),
      "stroke-dasharray": DASHES[index % DASHES.length] || "none",
      d: path,
    });
  }
}

/** Beyond the list, a multiple of its last. */
function stepFor(least: number, steps: number[]): number {
  const largest = steps[steps.length - 1];
  return steps.find((step) => step >= least) ?? Math.ceil(least / largest) * largest;
}

const multiples = (step: number, most: number): number[] =>
  Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);

function shape(tag: string, attributes: object, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
