/** Nobody can scroll a big screen, so its words shrink until all of them show. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Emblem } from "../common/emblem.tsx";
import { useListener, useResizeObserver } from "../common/hooks.ts";
import { BareName } from "../common/name.tsx";
import type { Named } from "../common/players.ts";

const STEP = 0.94;
/** In rem. A word is split between lines only where it would otherwise be hard to read. */
const [SPLITS_WORDS, SMALLEST] = [1, 0.5];

const fontSizeOf = (element: Element) => parseFloat(getComputedStyle(element).fontSize);

function fit(box: HTMLElement) {
  const words = box.firstElementChild as HTMLElement;
  const rem = fontSizeOf(document.documentElement);
  for (let size = fontSizeOf(box) / rem; size > SMALLEST; size *= STEP) {
    words.style.fontSize = `${size}rem`;
    words.style.overflowWrap = size < SPLITS_WORDS ? "anywhere" : "";
    if (words.offsetHeight <= box.clientHeight && words.scrollWidth <= box.clientWidth) return;
  }
}

/** It fills its parent, which is a flexbox or a grid with a size of its own. */
export function Fitted({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLSpanElement>(null);
  const fitted = useRef<string | null>(null);
  const refit = () => fit(box.current!);
  useLayoutEffect(() => {
    const { textContent } = box.current!;
    if (textContent !== fitted.current) refit();
    fitted.current = textContent;
  });
  useResizeObserver(box, refit);
  useListener(document.fonts, "loadingdone", refit);
  return (
    <span ref={box} class="fitted">
      <span>{children}</span>
    </span>
  );
}

export const FittedName = (
  { of: person, children }: { of: Named; children?: ComponentChildren },
) => (
  <>
    <Emblem of={person} />
    <Fitted>
      <BareName of={person} /> {children}
    </Fitted>
  </>
);
