import { type ComponentChildren, toChildArray } from "preact";
import { useTurn } from "@/games/frontend/tv/parts.tsx";

const TURNS_EACH = 3;

/** Panels that share one place. Each stays mounted, so its own rows go on taking turns. */
export function InTurns({ children }: { children: ComponentChildren }) {
  const panels = toChildArray(children);
  const shown = Math.floor(useTurn() / TURNS_EACH) % panels.length;
  return panels.map((panel, index) => (
    <div key={index} class="in-turn" hidden={index !== shown}>{panel}</div>
  ));
}
