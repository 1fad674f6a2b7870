/** Which tips this browser's reader has had, from the lesson or in a game. */

import { recall, remember } from "@/games/frontend/common/storage.ts";

const KEY = "taught";
/** The tips that each lesson makes needless. */
const COVERED: Record<string, string[]> = {
  emperor: ["build", "buried", "one at a time"],
  "rank-and-file": ["runs"],
  "forty-thieves": ["build in suit"],
};

export const taught = (): string[] => recall(KEY)?.split(",") ?? [];

export const noteAsTold = (...tips: string[]) =>
  remember(KEY, [...new Set([...taught(), ...tips])].join());

export const noteAsTaught = (variant: string) => noteAsTold(...COVERED[variant]);

export const hasHadTheLesson = () => COVERED.emperor.every((tip) => taught().includes(tip));
