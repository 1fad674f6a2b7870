/** The buttons under the results, each for something that is shown only on request. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Sheet } from "../../common/dialog.tsx";

interface ToolProps {
  /** That of what it opens. The button's own is `open-<id>`, by which it gets its icon. */
  id: string;
  label: string;
}

export function PanelButton(
  { id, label, isOpen, onClick }: ToolProps & { isOpen: boolean; onClick(): void },
) {
  return (
    <button id={`open-${id}`} class="icon" aria-expanded={isOpen} onClick={onClick}>{label}</button>
  );
}

interface PanelProps {
  id: string;
  title: string;
  children: ComponentChildren;
}

/** For what is too large for a sheet. It scrolls into view as it opens. */
export function ToolPanel({ id, title, children }: PanelProps) {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => section.current!.scrollIntoView(), []);
  return (
    <section ref={section} id={id} class={`panel stack tool ${id}`} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      {children}
    </section>
  );
}

/** A tool's button, and the sheet that it opens. */
export function ToolSheet({ id, label, title, children }: ToolProps & PanelProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button id={`open-${id}`} class="icon" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <Sheet id={id} title={title} onClose={() => setOpen(false)}>{children}</Sheet>}
    </>
  );
}
