import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Table } from "../../table/table.ts";

interface PromptAreaProps {
  table: Table | null;
  stockLeft: boolean;
  children: ComponentChildren;
}

/** After a click with the mouse, Space should draw, and not press the button again. */
export function blurAfterClick({ detail, target }: MouseEvent) {
  if (detail) (target as Element).closest("button")?.blur();
}

/** Panels on the felt at the foot of the columns, which keep clear of them. So no card is covered. */
export function PromptArea({ table, stockLeft, children }: PromptAreaProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!table) return;
    const area = ref.current!;
    const place = () => {
      if (!table.layout) return;
      const { t1, t10 } = table.layout.piles;
      area.style.setProperty("--left", `${t1.x}px`);
      area.style.setProperty("--width", `${t10.x + t10.width - t1.x}px`);
      area.style.setProperty("--foot", `${t1.y + t1.height}px`);
    };
    const keepClear = () => {
      const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = area;
      table.panel = height ? { x, y, width, height } : null;
    };
    const resizes = new ResizeObserver(keepClear);
    let frame = 0;
    // The table's own observer calls this. To resize what is observed then is an error.
    const follow = () => {
      resizes.disconnect();
      place();
      keepClear();
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => resizes.observe(area));
    };
    table.element.addEventListener("resize", follow);
    follow();
    return () => {
      cancelAnimationFrame(frame);
      resizes.disconnect();
      table.element.removeEventListener("resize", follow);
    };
  }, [table, stockLeft]);
  return <div id="prompts" ref={ref} onClickCapture={blurAfterClick}>{children}</div>;
}
