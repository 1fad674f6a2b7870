/**
 * `watch.ts FOLDER` writes every bundle into FOLDER, unminified and with a source map, and again
 * whenever one of its sources is saved. Its styles are as written, for a current browser.
 */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { APPS, bundle, bundleNames, HAS_POLYFILL } from "./bundle.ts";

/** An editor may write a file several times in one save. */
const SETTLE_MS = 50;

const [folder] = Deno.args;
/** By bundle. One that is new, or failed to build, has no entry. */
const sourcesOf = new Map<string, string[]>();
const saved = new Set<string>();

function write(name: string, text: string) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

async function build(name: string) {
  sourcesOf.delete(name);
  const built = await bundle(name, { readable: true }).catch(() => null); // esbuild has said why
  if (!built) return;
  write(name, built.text);
  sourcesOf.set(name, Object.keys(built.inputs).map((path) => relative(".", path)));
}

async function buildWhatChanged() {
  const isStale = (name: string) => sourcesOf.get(name)?.some((path) => saved.has(path)) ?? true;
  const stale = bundleNames().filter(isStale);
  saved.clear();
  await Promise.all(stale.map(build));
  if (stale.length) console.log(`Built ${stale.length} of the pages' bundles.`);
}

const changes = Deno.watchFs(APPS);
write("has.js", HAS_POLYFILL);
await buildWhatChanged();

let timer;
for await (const { kind, paths } of changes) {
  const sources = paths.filter((path) => /\.(tsx?|css|svg|html)$/.test(path));
  if (kind === "access" || !sources.length) continue;
  for (const path of sources) saved.add(relative(".", path));
  clearTimeout(timer);
  timer = setTimeout(buildWhatChanged, SETTLE_MS);
}
