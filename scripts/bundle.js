// Writes `templates/bundles/`: the scripts that the Rust library embeds, so that building it needs no Node.
// With `--check`, it fails if one is stale, and writes nothing.

import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const root = join(import.meta.dirname, "..");
const ofBlocks = readdirSync(join(root, "blocks"), { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".js"));

/** The modules that each bundle runs, in order. */
const BUNDLES = {
  "card.js": [...ofBlocks.map((path) => `blocks/${path.replaceAll("\\", "/")}`).sort(), "templates/script/main.js"],
  "live-view.js": ["templates/mcp/live/live.js"],
  "mcp-view.js": ["templates/mcp/view/main.js"],
};

/** @param {string[]} modules */
function bundle(modules) {
  const contents = modules.map((path) => `import "./${path}";`).join("\n");
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, minify: true, format: "esm", target: "es2023", write: false });
  // esbuild's own wrapper has "use strict" outside, where it would reach any code that a host appends.
  return `(()=>{"use strict";${outputFiles[0].text}})();\n`;
}

for (const [name, modules] of Object.entries(BUNDLES)) {
  const [file, script] = [join(root, "templates/bundles", name), bundle(modules)];
  if (existsSync(file) && readFileSync(file, "utf8") === script) continue;
  if (process.argv.includes("--check")) {
    console.error(`templates/bundles/${name} is stale. Run: npm run bundle`);
    process.exitCode = 1;
  } else {
    writeFileSync(file, script);
  }
}
