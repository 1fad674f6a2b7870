/** What the pages use that a browser of .browserslistrc lacks. */

import eslintCss from "@eslint/css";
import DoIUse from "doiuse";
import { transform } from "esbuild";
import { ESLint } from "eslint";
import baselineJs from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";
import postcss from "postcss";
import { read } from "./bundle.ts";

/** By their names at caniuse.com, the features that a browser may lack with no harm done. */
const HARMLESS = [
  "css-has", // has.js stands in for it
  "viewport-unit-variants", // behind @supports
  ...["css-content-visibility", "css-overscroll-behavior", "css-scrollbar"],
  ...["css-resize", "css-touch-action", "css3-cursors"], // lacking only where they mean nothing
];

/**
 * caniuse.com leaves out much, such as `color-mix()`. So all else must have been in every browser by
 * 2021, or be named here: because the list's browsers all have it, or because it only adds polish.
 */
const STYLES_BASELINE = {
  available: 2021,
  allowSelectors: ["has", "focus-visible", "backdrop"],
  allowMediaConditions: ["forced-colors"],
  allowProperties: [
    ...["accent-color", "appearance", "color-scheme", "contain", "outline", "user-select"],
    ...["content-visibility", "field-sizing", "forced-color-adjust", "mask", "overscroll-behavior"],
    ...["resize", "scrollbar-color", "scrollbar-width", "text-wrap"],
  ],
  allowPropertyValues: {
    "align-content": ["start", "end"],
    "align-self": ["start", "end"],
    "overflow": ["clip"],
    "overflow-wrap": ["anywhere"],
    "word-break": ["auto-phrase"],
  },
};

/** The scripts ask for these only where they exist. */
const SCRIPTS_BASELINE = {
  available: 2022,
  includeWebApis: { preset: "auto" },
  includeJsBuiltins: { preset: "auto" },
  ignoreFeatures: ["notifications", "screen-wake-lock", "share", "user-activation", "vibration"],
};

export async function faultsOfStyles(
  name: string,
  css: string,
  browsers: string[],
): Promise<string[]> {
  const faults: string[] = [];
  const checker = new DoIUse({
    browsers,
    ignore: HARMLESS,
    onFeatureUsage: ({ feature, featureData: { missing } }) => missing && faults.push(feature),
  });
  const { root } = await postcss(checker).process(css, { from: name });
  root.walkAtRules("media", ({ params }) => {
    // Neither tool knows that Chrome 103 and Safari 15 pass over such a query.
    if (/\b(not|or) ?\(|[<>]/.test(params)) faults.push(`Use min-, max- and commas in ${params}.`);
  });
  const [{ messages }] = await eslintWith({
    files: ["**/*.css"],
    plugins: { css: eslintCss },
    language: "css/css",
    languageOptions: { tolerant: true },
    rules: { "css/use-baseline": ["error", STYLES_BASELINE] },
  }).lintText(css, { filePath: name });
  return [...faults, ...messages.map(({ message }) => message)].map((fault) => `${name}: ${fault}`);
}

export async function faultsOfScripts(paths: string[]) {
  const eslint = eslintWith([
    compat.configs["flat/recommended"],
    { settings: { polyfills: ["navigator.wakeLock", "Notification"] } },
    // That plugin overlooks static methods, such as `AbortSignal.timeout`.
    { plugins: { "baseline-js": baselineJs } },
    { rules: { "baseline-js/use-baseline": ["error", SCRIPTS_BASELINE] } },
  ]);
  const faults: string[] = [];
  for (const path of paths) {
    // These plugins read only JavaScript.
    const { code } = await transform(read(path), { loader: path.endsWith("x") ? "tsx" : "ts" });
    const [{ messages }] = await eslint.lintText(code, { filePath: `${path}.js` });
    faults.push(...messages.map(({ message }) => `${path}: ${message}`));
  }
  return faults;
}

const eslintWith = (overrideConfig: object) =>
  new ESLint({ overrideConfigFile: true, overrideConfig });
