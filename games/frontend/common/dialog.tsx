import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { classes } from "./classes.ts";

interface DialogProps {
  /** Its heading must have the id `<id>-title`. */
  id: string;
  onClose(): void;
  closesOnBackdrop?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ id, onClose, closesOnBackdrop, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    return () => dialog.close(); // which gives the focus back
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      id={id}
      class="panel"
      aria-labelledby={`${id}-title`}
      onClose={() => ref.current && onClose()}
      onClick={(event) => closesOnBackdrop && isOnBackdrop(event, event.currentTarget) && onClose()}
    >
      {children}
    </dialog>,
    document.body,
  );
}

/** A click on the dialog's own padding has the same target. */
function isOnBackdrop({ target, clientX: x, clientY: y }: MouseEvent, dialog: HTMLDialogElement) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

interface SheetProps extends DialogProps {
  title: ComponentChildren;
}

/** A dialog with a heading and a Close button, for whatever is a tap away. */
export function Sheet({ id, title, onClose, closesOnBackdrop = true, children }: SheetProps) {
  return (
    <Dialog id={id} onClose={onClose} closesOnBackdrop={closesOnBackdrop}>
      <header class="sheet-header">
        <h2 id={`${id}-title`}>
          <span>{title}</span>
        </h2>
        <button class="icon close" aria-label={gettext("Close")} onClick={onClose} />
      </header>
      <div class="stack">{children}</div>
    </Dialog>
  );
}

export type OpenState = [isOpen: boolean, setOpen: (isOpen: boolean) => void];

interface SheetButtonProps {
  /** The sheet's. The button's own is `open-<id>`. */
  id: string;
  class?: string;
  label: ComponentChildren;
  title?: string;
  /** For a sheet that something else can open too. */
  state?: OpenState;
  children: ComponentChildren;
}

/** A button with an icon, which opens its children in a sheet. */
export function SheetButton({ id, label, title, state, children, ...button }: SheetButtonProps) {
  const ownState = useState(false);
  const [isOpen, setOpen] = state ?? ownState;
  return (
    <>
      <button
        id={`open-${id}`}
        class={classes("icon", button.class)}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span>{label}</span>
      </button>
      {isOpen && (
        <Sheet id={id} title={title ?? label} onClose={() => setOpen(false)}>{children}</Sheet>
      )}
    </>
  );
}

interface QuestionProps extends DialogProps {
  title: ComponentChildren;
  /** The label of the button that does nothing. It has the focus, so a slip is harmless. */
  no: string;
  /** The other buttons. Each also closes the dialog. */
  answers: ComponentChildren;
}

export function Question({ id, title, no, answers, onClose, children }: QuestionProps) {
  return (
    <Dialog id={id} onClose={onClose}>
      <form class="stack" method="dialog">
        <h2 id={`${id}-title`}>
          <span>{title}</span>
        </h2>
        {children}
        <div class="buttons">
          <button autofocus>{no}</button>
          {answers}
        </div>
      </form>
    </Dialog>
  );
}
