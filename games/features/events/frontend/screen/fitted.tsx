import { useLayoutEffect, useRef } from "preact/hooks";
import { useResizeObserver } from "@/games/frontend/common/hooks.ts";

const STEP = 0.1;

/** Text in the largest type that its parent's box holds, from `largest` down to 1 rem. */
export function Fitted({ text, largest }: { text: string; largest: number }) {
  const ref = useRef<HTMLSpanElement>(null);
  function fit() {
    const box = ref.current!;
    for (let size = largest; size > 1 - STEP / 2; size -= STEP) {
      box.style.fontSize = `${size}rem`;
      if (box.firstElementChild!.clientHeight <= box.clientHeight) break;
    }
  }
  useLayoutEffect(fit, [text, largest]);
  useResizeObserver(ref, fit);
  return (
    <span ref={ref} class="fitted">
      <bdi>{text}</bdi>
    </span>
  );
}
