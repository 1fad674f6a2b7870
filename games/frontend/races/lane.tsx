import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { formatNumber } from "@/emperor_site/frontend/i18n.ts";
import { Emblem } from "../common/emblem.tsx";
import { useOnChange } from "../common/hooks.ts";
import type { Named } from "../common/players.ts";

export const GLIDE = { duration: 450, easing: "cubic-bezier(.2, .7, .3, 1)" };

interface LaneProps {
  /** The runner stands here, and the trail behind it reaches to `score`. */
  best: number;
  score: number;
  target: number;
  /** Whose emblem runs. With nobody's, a plain disc does. */
  of?: Named;
  glides?: boolean;
  /** A word or two, which stand on the course where the runner is not. */
  children?: ComponentChildren;
}

export function Lane({ best, score, target, of: person, glides, children }: LaneProps) {
  const runner = useRef<HTMLElement>(null);
  // A CSS transition would be lost in the very lane that overtakes, because its element is moved.
  useOnChange(best, (before) => {
    const transform = [before, best].map((at) => `translateX(${100 * at / target}%)`);
    if (glides) runner.current?.animate({ transform }, GLIDE);
  });
  return (
    <span class="lane" style={{ "--best": best / target, "--now": score / target }}>
      <span class={best > target / 2 ? "course past-halfway" : "course"}>
        <span class="runner" ref={runner}>{person && <Emblem of={person} />}</span>
        {children}
      </span>{" "}
      <b class="score">{formatNumber(best)}</b>
    </span>
  );
}
