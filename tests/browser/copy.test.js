// Long texts, which the copy buttons read back from the card.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, openHost, render } from "./harness.js";

const LINES = ['let a = "<b>" & c;', "", "\tif (x) {", "  // 注释 ```", "+ plus", "-", "zero\u200bwidth", "trailing  ", "}"];
const ODD_LINES = ["bell\x07", "stray\rreturn", "turned\u202earound"];
const CELLS = ["gateway", "80 ms", "北京 (主)", -1234.5, null, true, "a/b ", { value: "ok", tone: "success" }];

/** Blocks that are the same for the same seed. Those of odd seeds hold what a page cannot give back. */
function blocksOf(seed) {
  let state = seed;
  const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  const pool = seed % 2 ? [...LINES, ...LINES, ...LINES, ...ODD_LINES] : LINES;
  const old = Array.from({ length: 80 }, (_, index) => pick(pool) + pick(["", index]));
  const changed = old.flatMap((line) => pick([[line], [line], [line], [line], [line], [line], [], [`${line} more`], [line, pick(pool)]]));
  const [before, after] = [old, changed].map((lines) => lines.join("\n") + pick(["", "\n", "\n\n"]));
  const rows = Array.from({ length: 60 }, () => [pick(CELLS), pick(CELLS), pick(CELLS)]);
  return {
    diff: { type: "diff", path: "a.rs", view: pick(["split", "unified"]), before, after, comments: [{ line: 2, text: "**Why?**" }] },
    code: { type: "code", language: "rust", code: after, startLine: 4, highlight: [5] },
    table: { type: "table", columns: ["A", "B", "C"], rows, footer: ["Sum", 1, "*"], folded: "Rows" },
  };
}

/** What the first button of this kind puts on the clipboard. */
function copied(page, kind) {
  return page.evaluate((kind) => {
    return new Promise((resolve) => {
      navigator.clipboard.writeText = async (text) => resolve(text);
      document.querySelector(`[data-cw-copy="${kind}"]`).click();
    });
  }, kind);
}

for (const seed of [2, 3, 4, 5, 6]) {
  test(`with seed ${seed}, what is copied is the card's Markdown, its patch and its new text`, async (t) => {
    const { diff, code, table } = blocksOf(seed);
    const quoted = { type: "quote", text: `~~~\n${LINES[0].repeat(20)}\n~~~` };
    const tabs = { type: "tabs", items: [{ label: "One", blocks: [quoted] }, { label: "Two", blocks: [code, table] }] };
    const payload = { lang: seed > 4 ? "de" : "en", blocks: [diff, tabs] };
    const markdown = render(payload, { format: "markdown" });
    const page = await openHost(t, fragment(payload));
    assert.equal(await copied(page, "markdown"), markdown);
    assert.equal(await copied(page, "new"), diff.after);
    if (seed % 2) return;
    assert.equal(await copied(page, "patch"), /^(`{3,}|~{3,})diff\n(.*?\n)\1$/ms.exec(markdown)[2]);
    const held = await page.locator("template[data-cw-markdown]").evaluate((template) => template.content.textContent);
    assert.ok(held.length < markdown.length / 3, `${held.length} of ${markdown.length} characters are repeated`);
  });
}

test("a table is copied in the order that its reader chose", async (t) => {
  const rows = Array.from({ length: 12 }, (_, index) => [`service-${index}`, 12 - index]);
  const table = (rows) => ({ blocks: [{ type: "table", columns: ["Name", "Rank"], rows }] });
  const page = await openHost(t, fragment(table(rows)));
  await page.getByRole("button", { name: "Rank" }).click();
  assert.equal(await copied(page, "markdown"), render(table(rows.toReversed()), { format: "markdown" }));
});
