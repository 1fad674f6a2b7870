/**
 * `make pages`: makes each script and stylesheet that a template names under `built/`, for the
 * browsers of .browserslistrc. With `--check`, it says whether those in the tree are current, and
 * whether those browsers can run them.
 */

import { createHash } from "node:crypto";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import browserslist from "browserslist";
import hasPseudo from "css-has-pseudo";
import * as esbuild from "esbuild";
import { browserslistToTargets, transform } from "lightningcss-wasm";
import postcss from "postcss";

const BUILT = "emperor_site/static/built";
const BROWSERS = browserslist();

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} name Such as `events/main.js`: an app, and a file in its `frontend`. */
function sourceOf(name) {
  const [app, ...path] = name.split("/");
  const folder = { site: "emperor_site", accounts: "accounts", games: "games" }[app];
  return join(folder ?? `games/features/${app}`, "frontend", ...path);
}

/** @type {Set<string>} */
const sources = new Set();

/** @param {string} name */
async function bundle(name) {
  const { outputFiles: [{ text }], metafile } = await esbuild.build({
    entryPoints: [sourceOf(name)],
    bundle: true,
    minify: true,
    charset: "utf8",
    // It has to run in the browsers that it turns away.
    ...name === "site/browser.js" ? { target: "es2015" } : { format: "esm" },
    loader: { ".svg": "dataurl" },
    alias: { "@": "." },
    metafile: true,
    write: false,
  });
  for (const source of Object.keys(metafile.inputs)) sources.add(source);
  return text;
}

/** @type {(name: string, css: string) => string} Without nesting, `light-dark()` and the like. */
function lowered(name, css) {
  const { code } = transform({
    filename: name,
    code: new TextEncoder().encode(css),
    targets: browserslistToTargets(BROWSERS),
    minify: true,
  });
  return new TextDecoder().decode(code);
}

/** @param {string} css Each rule with `:has()` gets a twin, which has.js applies where need be. */
const withTwins = async (css) => (await postcss(hasPseudo()).process(css, { from: undefined })).css;

const named = globSync("{emperor_site,accounts,games}/**/*.html")
  .flatMap((template) => [...read(template).matchAll(/static 'built\/(.+?)'/g)])
  .map(([, name]) => name);
const hasJs = createRequire(import.meta.url).resolve("css-has-pseudo/browser-global");
/** @type {Record<string, string>} */
const files = { "has.js": read(hasJs).replace(/^\/\/# sourceMappingURL.*/m, "") };
/** @type {Record<string, string>} */
const styles = {};
for (const name of new Set(named.filter((name) => !files[name]))) {
  const text = await bundle(name);
  files[name] = name.endsWith(".css") ? await withTwins(styles[name] = lowered(name, text)) : text;
}
await esbuild.stop();

// With these, `emperor serve` and the tests can tell that a source has changed since.
const digests = [...sources].sort()
  .map((path) => [path, createHash("sha256").update(read(path)).digest("hex").slice(0, 12)]);
files["sources.json"] = `${JSON.stringify(Object.fromEntries(digests), null, 1)}\n`;

if (process.argv.includes("--check")) {
  const { faultsOfScripts, faultsOfStyles } = await import("./support.js");
  const faults = await faultsOfScripts([...sources].filter((path) => path.endsWith(".js")));
  for (const [name, css] of Object.entries(styles)) {
    faults.push(...await faultsOfStyles(name, css, BROWSERS));
  }
  const found = globSync("**/*.*", { cwd: BUILT });
  const isCurrent = found.length === Object.keys(files).length &&
    found.every((name) => read(join(BUILT, name)) === files[name]);
  if (!isCurrent) faults.push(`${BUILT} is not what its sources give. Run \`make pages\`.`);
  for (const fault of new Set(faults)) console.error(fault);
  process.exitCode = faults.length ? 1 : 0;
} else {
  rmSync(BUILT, { recursive: true, force: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(BUILT, name)), { recursive: true });
    writeFileSync(join(BUILT, name), text);
  }
}
