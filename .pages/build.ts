/**
 * `make pages` writes each script and stylesheet that a template names under `built/`, and the
 * template of the scripts' messages. With `--check`, it says whether those in the tree are current,
 * whether the browsers of .browserslistrc can run them, and whether the core imports a feature.
 */

import { existsSync, globSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import * as esbuild from "esbuild";
import {
  addHasFallbacks,
  APPS,
  BROWSERS,
  bundle,
  bundleNames,
  HAS_POLYFILL,
  lowerCss,
  read,
} from "./bundle.ts";
import { catalogueOf } from "./messages.ts";

const BUILT = "emperor_site/static/built";
const CATALOGUE = "emperor_site/locale/djangojs.pot";

/** What is to be written, by path. */
const files: Record<string, string> = { [`${BUILT}/has.js`]: HAS_POLYFILL };
const styles: Record<string, string> = {};
const inputs: esbuild.Metafile["inputs"] = {};
for (const name of bundleNames()) {
  const built = await bundle(name);
  Object.assign(inputs, built.inputs);
  if (name.endsWith(".css")) styles[name] = lowerCss(name, built.text);
  files[`${BUILT}/${name}`] = name in styles ? await addHasFallbacks(styles[name]) : built.text;
}

const paths = Object.keys(inputs).sort();
const sources = paths.filter((path) => APPS.includes(path.split("/")[0]));
const scripts = sources.filter((path) => /\.tsx?$/.test(path));
files[CATALOGUE] = catalogueOf(scripts);

const packages = new Set(paths.flatMap((path) => /^.*\/\d+\.\d+\.\d+\//.exec(path)?.[0] ?? []));
files[`${BUILT}/licences.txt`] = [...packages]
  .map((folder) =>
    `${JSON.parse(read(`${folder}package.json`)).name}\n\n${read(`${folder}LICENSE`)}`
  )
  .join("\n\n").replaceAll("\r\n", "\n");

const isCore = (path: string) => !/^games\/(features|frontend\/app)\//.test(path);

async function findFaults() {
  const { faultsOfScripts, faultsOfStyles } = await import("./support.ts");
  const faults = await faultsOfScripts(scripts);
  for (const [name, css] of Object.entries(styles)) {
    faults.push(...await faultsOfStyles(name, css, BROWSERS));
  }
  for (const path of scripts.filter(isCore)) {
    const feature = inputs[path].imports.find((each) => each.path.startsWith("games/features/"));
    if (feature) {
      faults.push(`${path} imports ${feature.path}. Compose them in games/frontend/app.`);
    }
  }
  const found = globSync(`${BUILT}/**/*.*`).map((path) => path.replaceAll("\\", "/"));
  for (const path of new Set([...Object.keys(files), ...found])) {
    const isCurrent = existsSync(path) && read(path) === files[path];
    if (!isCurrent) faults.push(`${path} is not what its sources give. Run \`make pages\`.`);
  }
  return new Set(faults);
}

if (process.argv.includes("--check")) {
  const faults = await findFaults();
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.size ? 1 : 0;
} else {
  rmSync(BUILT, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
await esbuild.stop();
