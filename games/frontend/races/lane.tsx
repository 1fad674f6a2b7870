import { useRef } from "preact/hooks";
import { formatNumber } from "@/emperor_site/frontend/i18n.ts";
import { useOnChange } from "../common/hooks.ts";

export const GLIDE = { duration: 450, easing: "cubic-bezier(.2, .7, .3, 1)" };

interface LaneProps {
  /** The runner stands here, and the trail behind it reaches to `score`. */
  best: number;
  score: number;
  target: number;
  glides?: boolean;
}

export function Lane({ best, score, target, glides }: LaneProps) {
  const runner = useRef<HTMLElement>(null);
  // A CSS transition would be lost in the very lane that overtakes, because its element is moved.
  useOnChange(best, (before) => {
    const transform = [before, best].map((at) => `translateX(${100 * at / target}%)`);
    if (glides) runner.current?.animate({ transform }, GLIDE);
  });
  return (
    <span class="lane" style={{ "--best": best / target, "--now": score / target }}>
      <span class="runner" ref={runner}>
        <b class="score">{formatNumber(best)}</b>
      </span>
    </span>
  );
}
