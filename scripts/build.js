/**
 * Bundles the scripts and styles into frontend/static/frontend/built/, which is committed so that a site needs no Node.
 *
 *   npm run build               writes the folder
 *   npm run build -- --check    changes nothing, and fails if the folder is out of date
 *   npm run watch               writes it again after every edit
 */
import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const STATIC = fileURLToPath(new URL("../frontend/static/frontend", import.meta.url));
const TEMPLATES = join(STATIC, "../../templates");
const BUILT = join(STATIC, "built");

/** Scripts that a page loads with `import()`. Keep their names: a page that was open before an upgrade asks for them. */
const LATE = ["js/races/results.js", "js/tournaments/places-chart.js"];
/** Scripts for web workers. Keep their names too. */
const WORKERS = ["js/game/dead-end-worker.js", "js/practice/finish-worker.js", "js/offline/service-worker.js"];
/** What the offline pages load. With all that these import, they are listed in offline/files.json for the service worker. */
const OFFLINE = [
  "built/game/dead-end-worker.js",
  "built/game/table.css",
  "built/offline/practice-page.js",
  "built/offline/practice.css",
  "built/offline/puzzles-page.js",
  "built/puzzles/table.css",
  "built/site/appearance.js",
  "built/site/base.js",
  "built/site/site.css",
  "img/icon.svg",
  "img/icons.svg",
];
/** Scripts that share no chunk, because they run before the others or on a page without `site/base.js`. */
const STANDALONE = [
  "js/site/appearance.js",
  "js/site/api-docs.js",
  "js/admin/base.js",
  "js/account/class-list-page.js",
  "js/account/class-sheet-page.js",
];
/** The modules that match a pattern share one chunk. Left to itself, esbuild would give the game page 27 small files. */
const CHUNKS = [
  /^js\/site\/(?!attention)/,
  /^js\/(board\/|game\/(rules|local-game))/,
  /^js\/game\/(?!rules|local-game)/,
];
const PACKAGE_FOLDER = /.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const { browserslist } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/** @type {import("esbuild").BuildOptions} */
const COMMON = {
  absWorkingDir: STATIC,
  outbase: "js",
  outdir: "built",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: browserslist.map((/** @type {string} */ browser) => browser.replace(/(_saf)? >= /, "")),
  // The site serves the sources too, so a map only points at them.
  sourcemap: true,
  sourcesContent: false,
  // Otherwise a linked node_modules would put its real path in the output.
  preserveSymlinks: true,
  write: false,
};

/** Lists the files under a folder, with their full paths. @param {string} folder */
function filesIn(folder) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names.map((name) => join(folder, name)).filter((path) => statSync(path).isFile());
}

/** Lists the sources whose built files some template loads. @param {"js" | "css"} kind */
function loadedByTemplates(kind) {
  const markup = filesIn(TEMPLATES).map((path) => readFileSync(path, "utf8"));
  const links = markup.join().matchAll(new RegExp(`frontend/built/([\\w/-]+\\.${kind})`, "g"));
  return [...new Set([...links].map(([, name]) => `${kind}/${name}`))].sort();
}

/**
 * Makes a plugin that keeps each of the CHUNKS in one piece. esbuild groups modules by the pages that need them, so the
 * plugin makes a file that imports one module of a chunk import all of them.
 * @param {import("esbuild").Metafile["inputs"]} modules @param {string[]} entryPoints
 * @returns {import("esbuild").Plugin}
 */
function keepChunksWhole(modules, entryPoints) {
  const shared = Object.keys(modules).filter((name) => !entryPoints.includes(name));
  const chunks = CHUNKS.map((pattern) => shared.filter((name) => pattern.test(name)).sort());
  return {
    name: "keep-chunks-whole",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
        const name = relative(STATIC, path);
        const imported = modules[name].imports.map((each) => each.path);
        const needed = chunks.filter((chunk) => !chunk.includes(name) && chunk.some((each) => imported.includes(each)));
        const imports = needed.flat().map((each) => `import "./${relative(dirname(name), each)}";`);
        return { contents: readFileSync(path, "utf8") + imports.join("") };
      }),
  };
}

/** Bundles everything in memory. @returns {Promise<Map<string, string>>} Each file's text, by its full path. */
async function bundle() {
  const entryPoints = [...loadedByTemplates("js").filter((name) => !STANDALONE.includes(name)), ...LATE];
  // A chunk lies one folder deep, like every script, so that an address relative to `import.meta.url` stays right.
  const pages = { ...COMMON, entryPoints, splitting: true, chunkNames: "chunks/[hash]" };
  const { metafile } = await build({ ...pages, format: "esm", metafile: true });
  for (const { entryPoint } of Object.values(metafile.outputs)) {
    if (entryPoint && !entryPoints.includes(entryPoint)) throw new Error(`Add ${entryPoint} to LATE.`);
  }
  const results = await Promise.all([
    build({ ...pages, format: "esm", metafile: true, plugins: [keepChunksWhole(metafile.inputs, entryPoints)] }),
    build({ ...COMMON, entryPoints: [...STANDALONE, ...WORKERS], format: "iife" }),
    build({ ...COMMON, entryPoints: loadedByTemplates("css"), outbase: "css", loader: { ".svg": "dataurl" } }),
  ]);
  const files = new Map(results.flatMap(({ outputFiles = [] }) => outputFiles).map(({ path, text }) => [path, text]));
  const names = [...files.keys()].filter((path) => !path.endsWith(".map")).map((path) => relative(BUILT, path));
  const packages = new Set(Object.keys(metafile.inputs).flatMap((name) => name.match(PACKAGE_FOLDER) ?? []));
  const licences = [...packages]
    .sort()
    .map((folder) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(STATIC, folder, "LICENSE"))}`);
  const offline = new Set(OFFLINE);
  for (const name of offline) results[0].metafile?.outputs[name]?.imports.forEach(({ path }) => offline.add(path));
  files.set(join(BUILT, "offline/files.json"), `${JSON.stringify([...offline].sort(), null, 1)}\n`);
  files.set(join(BUILT, "licences.txt"), licences.join("\n"));
  return files.set(join(BUILT, "files.json"), `${JSON.stringify(names.sort(), null, 1)}\n`);
}

/** Brings the folder up to date, or with `checkOnly` reports what is out of date. */
async function write(checkOnly = false) {
  const files = await bundle();
  const stored = new Map(filesIn(BUILT).map((path) => [path, readFileSync(path, "utf8")]));
  for (const path of new Set([...files.keys(), ...stored.keys()])) {
    const text = files.get(path);
    if (text === stored.get(path)) continue;
    if (checkOnly) throw new Error(`${relative(STATIC, path)} is out of date. Run \`npm run build\`, and commit.`);
    mkdirSync(dirname(path), { recursive: true });
    if (text === undefined) rmSync(path);
    else writeFileSync(path, text);
  }
}

function writeAfterEachEdit() {
  let writing = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const report = (/** @type {Error} */ error) => console.error(error.message);
  const writeSoon = () => {
    // An editor saves in several steps.
    clearTimeout(timer);
    timer = setTimeout(() => (writing = writing.then(() => write()).then(() => console.log("Built."), report)), 50);
  };
  for (const root of [join(STATIC, "js"), join(STATIC, "css"), join(STATIC, "img"), TEMPLATES]) {
    // Folders are watched, not files, since many editors replace the file that they save.
    for (const folder of new Set(filesIn(root).map(dirname))) watch(folder, writeSoon);
  }
  writeSoon();
}

if (process.argv.includes("--watch")) writeAfterEachEdit();
else await write(process.argv.includes("--check"));
