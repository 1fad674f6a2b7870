/** The cards and felt that this device has chosen. The styles read them from the root element. */

import { recall, remember } from "../common/storage.ts";

export const FELTS = ["green", "blue", "wine", "slate"] as const;
export const BACKS = ["lattice", "stars", "waves", "sun"] as const;

export interface Theme {
  "felt": typeof FELTS[number];
  "back": typeof BACKS[number];
  "four-colours": boolean;
  "large-faces": boolean;
}

export const storedTheme = (): Theme => ({
  "felt": FELTS.find((felt) => felt === recall("felt")) ?? FELTS[0],
  "back": BACKS.find((back) => back === recall("back")) ?? BACKS[0],
  "four-colours": recall("four-colours") === "true",
  "large-faces": recall("large-faces") === "true",
});

/** It may differ from the stored one, where storage is blocked. */
export function shownTheme(): Theme {
  const { dataset } = document.documentElement;
  return {
    "felt": dataset.felt as Theme["felt"],
    "back": dataset.back as Theme["back"],
    "four-colours": "fourColours" in dataset,
    "large-faces": "largeFaces" in dataset,
  };
}

export function showTheme(theme: Theme) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(theme)) {
    if (value) root.setAttribute(`data-${name}`, value);
    else root.removeAttribute(`data-${name}`);
  }
  const rail = getComputedStyle(root).getPropertyValue("--rail").trim();
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", rail);
}

export function chooseTheme(change: Partial<Theme>) {
  for (const [name, value] of Object.entries(change)) remember(name, String(value));
  showTheme({ ...shownTheme(), ...change });
}
