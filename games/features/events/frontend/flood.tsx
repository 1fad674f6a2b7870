import { gettext } from "@/emperor_site/frontend/i18n.ts";
import { useEventAction } from "./actions.ts";

/** In the question that removes a guest. It is folded away, since few events will ever need it. */
export function UndoFlood({ code, player }: { code: string; player: string }) {
  const act = useEventAction(code);
  return player.startsWith("guest~") && (
    <details class="flood">
      <summary>{gettext("A flood of made-up names?")}</summary>
      <p>
        {gettext(
          "This keeps out this guest and every guest who came later, unless they have played or have the event open.",
        )}
      </p>
      <button class="danger" onClick={() => act("keep-out-since", { player })}>
        {gettext("Keep them all out")}
      </button>
    </details>
  );
}
