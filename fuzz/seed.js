// Writes each fuzz target's first inputs, and a dictionary, from the examples and the schemas.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(new URL(path, root), "utf8");
const list = (/** @type {string} */ folder) => readdirSync(new URL(folder, root)).map((name) => folder + name);

/** @type {Record<string, any>[]} */
const blocks = list("blocks/")
  .filter((path) => !path.endsWith(".rs"))
  .flatMap((folder) => JSON.parse(read(`${folder}/examples.json`)).map((/** @type {{ block: object }} */ example) => example.block));
const payloads = [...blocks.map((block) => JSON.stringify({ blocks: [block] })), ...list("examples/cards/").map(read)];
const input = { place: "dock", blocks: [{ type: "live" }] };
const prose = "**Done** [a](https://example.com) ![b](https://example.com/b.png) <xss>\n```mermaid\ngraph TD; A-->B\n```";
const transcripts = [
  [
    { role: "user", content: "Go" },
    { role: "assistant", tool_calls: [{ id: "a", function: { name: "render_ui", arguments: JSON.stringify(input) } }] },
    { role: "tool", tool_call_id: "a", content: "shown" },
    { role: "assistant", content: prose },
    { role: "card", call: "b", payload: { place: "tail", blocks: ["x"] } },
  ],
  [
    { role: "user", content: [{ type: "text", text: "Go" }] },
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "mcp__cards__render_ui", input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", is_error: true }] },
    { role: "end" },
  ],
  [
    { type: "session", version: 0, id: "s" },
    { type: "turn/start", data: { turn: 1 } },
    { type: "user/message", data: { source: { kind: "user" }, content: [{ type: "text", text: "Go" }] } },
    { type: "tool/call", data: { callId: "a", name: "render_ui", arguments: JSON.stringify(input) } },
    { type: "assistant/message", data: { message: { content: [{ type: "text", text: prose }] } } },
    { type: "turn/end", data: { turn: 1 } },
  ],
];

const corpora = {
  payload: [...payloads, "```json\n{blocks: [/* a */ 'x', {Type: 'Bar', data: {a: '1,2 ms'}},]}\n```"],
  render: payloads,
  marks: [prose, "**注意：**`a` \\** src/**/a\n- 1. |x|"],
  patch: blocks.flatMap((block) => block.patch ?? []),
  mermaid: [
    ...blocks.flatMap((block) => (block.type === "diagram" && block.source ? block.source.replace(/.*\n/, "") : [])),
    'subgraph A (b)\nA[f("x")] -> end;;\nend',
    "participant C[Cook]\nC->>-W: <b>a</b>; b",
  ],
  dataset: [
    'a,b,c\n2026-01-05,"1,200.5",north\n2026-01-06,-3e2,"*s* ""<xss>"""\n',
    "a;b;c\r\n01.02.2026;1.234,5 €;x\r\n13.02.2026;12 €;y\r\n",
    "\ufeffa\tb\tc\nMon\t1h 30m\tv1.2\nTue\t45%\t512 MB\n",
    '[{"a":"x","b":1,"c":null},{"a":"y","b":"2 ms","c":{"d":[true]}}]',
    '{"columns":["a","b","c"],"rows":[["09:30",1,2],["10:00",3,4]]}',
  ],
  template: [
    `${read("examples/support/cardwright.yaml")}\0${read("examples/support/card.json")}`,
    'customBlocks: {t: {schema: {properties: {a: {}, l: {type: array}}}, blocks: [{type: list, items: {each: l, as: "**{a}** `{b}`"}}]}}\0' +
      '{"type":"t","a":"*<xss>","l":[{"b":1}]}',
  ],
  transcript: transcripts.flatMap((messages) => [JSON.stringify({ messages }), messages.map((one) => JSON.stringify(one)).join("\n")]),
  link: ['{"theme":"dark","locale":"zh"}\n{"blocks":["x"]}', "1.AAAA.AAAA"],
};
for (const [target, inputs] of Object.entries(corpora)) {
  const folder = new URL(`fuzz/corpus/${target}/`, root);
  mkdirSync(folder, { recursive: true });
  inputs.forEach((text, index) => writeFileSync(new URL(`seed-${index}`, folder), text));
}

const words = new Set(["<xss>", "**", "1e308", "null", "\\u0007", ...(read("schemas/card.json").match(/"[\w-]+"/g) ?? [])]);
writeFileSync(new URL("fuzz/corpus/dictionary", root), [...words].map((word) => JSON.stringify(word)).join("\n"));
