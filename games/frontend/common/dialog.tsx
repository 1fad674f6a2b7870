import { type ComponentChildren, createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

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
      onClick={({ target }) => closesOnBackdrop && target === ref.current && onClose()}
    >
      {children}
    </dialog>,
    document.body,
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
