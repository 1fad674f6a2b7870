import { useLayoutEffect, useRef } from "preact/hooks";

const STEP = 0.1;

/** Text in the largest type that its box holds, from `largest` down to 1 rem. */
export function Fitted({ text, largest }: { text: string; largest: number }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const box = ref.current!;
    for (let size = largest; size > 1 - STEP / 2; size -= STEP) {
      box.style.fontSize = `${size}rem`;
      if (box.firstElementChild!.clientHeight <= box.clientHeight) break;
    }
  }, [text, largest]);
  return (
    <span ref={ref} class="fitted">
      <bdi>{text}</bdi>
    </span>
  );
}
