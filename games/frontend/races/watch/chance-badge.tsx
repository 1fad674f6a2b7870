import type { Chance } from "./chances.ts";

export const ChanceBadge = ({ chance: { kind, words } }: { chance: Chance }) => (
  <span class="chance icon" data-chance={kind}>{words}</span>
);
