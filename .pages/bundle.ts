/** Makes one bundle from its sources, for the browsers of .browserslistrc. */

import { existsSync, globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import browserslist from "browserslist";
import hasPseudo from "css-has-pseudo";
import * as esbuild from "esbuild";
import { browserslistToTargets, transform } from "lightningcss-wasm";
import postcss from "postcss";
// The packages that the pages import. Naming them here makes Deno download them.
import "@noble/hashes/sha2.js";
import "@phosphor-icons/core";
import "preact";

export const APPS = ["emperor_site", "accounts", "games"];
export const BROWSERS = browserslist();

/** They are no modules, since they run before the first paint, or in browsers that are turned away. */
const CLASSIC_SCRIPTS = ["site/browser.js", "games/themes/start.js"];

export const read = (path: string) => readFileSync(path, "utf8");
const { resolve } = createRequire(import.meta.url);

/** The script that applies `:has()` rules in a browser that lacks them. */
export const HAS_POLYFILL = read(resolve("css-has-pseudo/browser-global"))
  .replace(/^\/\/# sourceMappingURL.*/m, "");

/** The bundles that templates name under `built/`, such as `events/tv.css`. */
export function bundleNames() {
  const names = globSync(`{${APPS}}/**/*.html`)
    .flatMap((template) => [...read(template).matchAll(/static 'built\/(.+?)'/g)])
    .map(([, name]) => name);
  return [...new Set(names)].filter((name) => name !== "has.js");
}

/** A bundle's name is an app, and a file in that app's `frontend` folder. */
function entryOf(name: string) {
  const [app, ...path] = name.split("/");
  const folder = { site: "emperor_site", accounts: "accounts", games: "games" }[app];
  const entry = join(folder ?? `games/features/${app}`, "frontend", ...path)
    .replace(/\.js$/, ".ts");
  return existsSync(`${entry}x`) ? `${entry}x` : entry;
}

/** Deno keeps npm packages in its own cache, where esbuild would not look. */
const npmPackages: esbuild.Plugin = {
  name: "npm packages",
  setup: (build) =>
    build.onResolve(
      { filter: /^(preact|@noble|@phosphor-icons)\b/ },
      ({ path }) => ({ path: resolve(path) }),
    ),
};

/** Returns the bundle's text and its sources' paths. With `readable`, it has a source map. */
export async function bundle(name: string, { readable = false } = {}) {
  const { outputFiles: [{ text }], metafile } = await esbuild.build({
    entryPoints: [entryOf(name)],
    bundle: true,
    minify: !readable,
    sourcemap: readable && "inline",
    charset: "utf8",
    legalComments: "none",
    ...CLASSIC_SCRIPTS.includes(name) ? { target: "es2015" } : { format: "esm" },
    jsx: "automatic",
    jsxImportSource: "preact",
    loader: { ".svg": "dataurl" },
    external: ["*.woff2", "../../site/*"],
    alias: { "@": "." },
    plugins: [npmPackages],
    metafile: true,
    write: false,
  });
  return { text, inputs: metafile.inputs };
}

/** Rewrites nesting, `light-dark()` and the like, which some of the browsers lack. */
export function lowerCss(name: string, css: string) {
  const { code } = transform({
    filename: name,
    code: new TextEncoder().encode(css),
    targets: browserslistToTargets(BROWSERS),
    minify: true,
  });
  return new TextDecoder().decode(code);
}

/** Adds a copy of each rule with `:has()`, in the form that the polyfill applies. */
export const addHasFallbacks = async (css: string) =>
  (await postcss(hasPseudo()).process(css, { from: undefined })).css;
