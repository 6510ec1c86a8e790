// node benches/worst.js [FILTER]: renders the costliest payloads that fit the size limits, each in a
// process that the kernel stops at 2 s of CPU or 256 MiB. It fails if one is stopped.

import { releaseBinary, row, usage } from "./measure.js";

const PAYLOAD_BYTES = 2 << 20;
const CAPS = ["prlimit", "--cpu=2", `--data=${256 << 20}`];

let state = 1;
/** A seeded whole number below `limit`. @param {number} limit */
const random = (limit) => (state = (state * 48271) % 2147483647) % limit;

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @param {string} piece @param {number} length */
const repeated = (piece, length) => piece.repeat(Math.floor(length / piece.length));

/** As many blocks as fit in a payload and can be shown, which takes panes. @param {() => object} make */
function packed(make) {
  const blocks = [];
  for (let size = 8000, block = make(); blocks.length < 24 * 30; block = make()) {
    size += Buffer.byteLength(JSON.stringify(block)) + 1;
    if (size > PAYLOAD_BYTES) break;
    blocks.push(block);
  }
  return inPanes(blocks);
}

/** @param {object[]} blocks */
function inPanes(blocks) {
  /** @template T @param {T[]} items @param {number} size */
  const chunks = (items, size) => times(Math.ceil(items.length / size), (index) => items.slice(index * size, (index + 1) * size));
  const panes = chunks(blocks, 6).map((blocks) => ({ label: "t", blocks }));
  return JSON.stringify({ blocks: chunks(panes, 5).map((items) => ({ type: "tabs", items })) });
}

/** @param {string} before @param {string} piece @param {string} after */
const filled = (before, piece, after) => before + repeated(piece, PAYLOAD_BYTES - before.length - after.length) + after;

const code = (/** @type {string} */ language, /** @type {string} */ line) => () =>
  packed(() => ({ type: "code", language, code: repeated(`${line}\n`, 10000) }));
const html = (/** @type {string} */ markup) => () => packed(() => ({ type: "html", html: markup }));
const lines = (/** @type {number} */ kinds) => times(9000, () => `let v${random(kinds)} = ${random(2)};`).join("\n");
const edges = () => times(200, () => [random(100), random(100)]);
const mermaid = (/** @type {string} */ head, /** @type {string} */ arrow) => () => ({
  type: "diagram",
  source: [head, ...edges().map(([from, to]) => `n${from}${arrow}n${to}`)].join("\n"),
});
const graph = () => ({
  type: "diagram",
  nodes: times(100, (index) => ({ id: `${index}`, label: `n${index}` })),
  edges: edges().map(([from, to]) => ({ from: `${from}`, to: `${to}`, label: "e" })),
});
const languages = "ts tsx js cpp c cs java kt swift rb php pl py rs go scala sh ps1 sql html css scss md tex yaml vue svelte hs jl r".split(" ");

let turn = 0;
/** Takes turns among blocks that each draw on another budget, so that a card spends them all. */
const mixed = () =>
  [
    graph,
    () => ({ type: "code", language: "ts", code: repeated(`${"a=(".repeat(30)}\n`, 10000) }),
    () => ({ type: "diff", before: times(3000, () => random(2)).join("\n"), after: times(3000, () => random(2)).join("\n") }),
    () => ({ type: "html", html: repeated("<div>".repeat(190) + "</div>".repeat(190), 30000) }),
    () => ({ type: "heatmap", items: times(2000, () => random(10)) }),
    () => ({ type: "heatmap", items: times(2000, () => random(10)) }),
    () => ({ type: "table", columns: times(40, String), rows: times(200, () => []) }),
    () => ({ type: "code", language: languages[(turn >> 3) % 30], code: 'f(a, "b") { <c d=1> }' }),
  ][turn++ % 8]();

/** @type {Record<string, () => string>} */
const payloads = {
  "every budget at once": () => packed(mixed),
  "dense TypeScript": code("typescript", repeated("f<T>(a=>`${b}`,/x/g)?.[1]+", 400)),
  "short lines of code": code("typescript", "a"),
  "unclosed brackets in C++": code("cpp", repeated("a<b<(c[{", 400)),
  "many grammars": () => inPanes(times(720, (index) => ({ type: "code", language: languages[index % 30], code: repeated('f(a, "b") { <c d=1> }\n', 400) }))),
  "shuffled diffs": () => packed(() => ({ type: "diff", language: "ts", view: "split", before: lines(3000), after: lines(3000) })),
  "diffs of two lines": () => packed(() => ({ type: "diff", before: times(9000, () => random(2)).join("\n"), after: times(9000, () => random(2)).join("\n") })),
  "diffs of long lines": () => packed(() => ({ type: "diff", before: times(30000, () => random(99)).join(" "), after: times(30000, () => random(99)).join(" ") })),
  "patches of many files": () => packed(() => ({ type: "diff", patch: repeated("--- a\n+++ a\n@@ -1 +1 @@\n-a\n+b\n", 100000) })),
  "full-size flowcharts": () => packed(graph),
  "full-size Mermaid flowcharts": () => packed(mermaid("flowchart LR", "-->")),
  "full-size state diagrams": () => packed(mermaid("stateDiagram-v2", " --> ")),
  "small diagrams": () => packed(() => ({ type: "diagram", source: "classDiagram\nA <|-- B\nB *-- C\nC --> A" })),
  "deeply nested HTML": html(repeated("<div>".repeat(190) + "</div>".repeat(190), 99000)),
  "misnested HTML": html(`<p>${times(150, (index) => `<b id=${index}>`).join("")}${repeated("<p>x", 95000)}`),
  "HTML of attributes": html(`<p ${times(16000, (index) => `a${index.toString(36)}`).join(" ")}>`),
  "unclosed marks": () => packed(() => ({ type: "text", text: repeated("**a `", 19000) })),
  "dense marks": () => packed(() => ({ type: "text", text: repeated("**`<`**&", 19000) })),
  "full tables": () => packed(() => ({ type: "table", columns: times(40, String), rows: times(2000, () => times(40, () => 1)) })),
  "padded tables": () => packed(() => ({ type: "table", columns: times(40, String), rows: times(2000, () => []) })),
  "full line charts": () => packed(() => ({ type: "sparkline", series: times(8, (index) => ({ name: `${index}`, values: times(5000, () => random(10)) })) })),
  "full column charts": () =>
    packed(() => ({ type: "bars", direction: "vertical", labels: times(200, String), series: times(8, (index) => ({ name: `${index}`, values: times(200, () => random(10)) })) })),
  "full heatmaps": () => packed(() => ({ type: "heatmap", items: times(2000, () => random(10)) })),
  "full trees": () => packed(() => ({ type: "tree", nodes: times(4, () => ({ label: "a", children: times(499, () => 1) })) })),
  "thousands of repairs": () => packed(() => ({ Type: "Bar", data: times(200, () => ({ Name: 1, y: "1,2 ms", tone: "x", zz: 1 })) })),
  "bare items": () => packed(() => ({ type: "badges", items: times(500, () => 1) })),
  "unknown fields": () => `{"blocks":["a"],${times(200000, (index) => `"${index.toString(36)}":1`)}}`,
  "a million blocks": () => filled('{"blocks":[', "1,", "1]}"),
  "a million points": () => filled('{"content":{"series":[', "1,", "1]}}"),
  "empty objects": () => filled('{"blocks":[', "{},", "{}]}"),
  "small objects": () => filled("{blocks:[", "{a:1},", "]}"),
  "nested lists": () => filled('{"blocks":[', `${"[".repeat(60)}${"]".repeat(60)},`, "1]}"),
  "duplicate keys": () => filled("{blocks:['a'],", "a:1,", "}"),
  "nested sections": () => JSON.stringify({ content: { sections: times(150, () => ({ sections: times(500, () => ({ title: 1, note: 1 })) })) } }),
  "panes of unknown blocks": () => JSON.stringify({ blocks: times(270, () => ({ type: "tabs", items: times(5, () => ({ blocks: times(500, () => ({})) })) })) }),
};

const binary = releaseBinary();
row("Payload", "KiB", "CPU, s", "MiB", "Outcome");
row("---", "--:", "--:", "--:", "---");
for (const [name, make] of Object.entries(payloads).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const payload = make();
  if (Buffer.byteLength(payload) > PAYLOAD_BYTES) throw new Error(`"${name}" would be refused for its size`);
  const { status, seconds, mebibytes } = usage([...CAPS, binary, "render"], payload);
  if (status !== 0 && status !== 1) process.exitCode = 1;
  row(name, Buffer.byteLength(payload) / 1024, seconds, mebibytes, ["card", "refusal"][status ?? 2] ?? "STOPPED");
}
