/** The buttons under the results, each for something that is shown only on request. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface PanelButtonProps {
  /** That of what it opens. The button's own is `open-<id>`, by which it gets its icon. */
  id: string;
  label: string;
  isOpen: boolean;
  onClick(): void;
}

export function PanelButton({ id, label, isOpen, onClick }: PanelButtonProps) {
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
