// Where things stand on a card: tools, columns, tiles, comments, folded blocks and sorted rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INPUTS, fragment, layoutFaults, openHost } from "./harness.js";

const table = { type: "table", columns: ["Port", "Ships"], rows: [["Cork", 4], ["Vigo", 9]] };
const bars = { type: "bars", unit: "$", items: [{ label: "Cork", value: 1850 }, { label: "Vigo", value: 920 }] };
const columns = (count, block) => ({ type: "columns", items: Array(count).fill({ blocks: [block] }) });

/** Opens a card that is `width` pixels wide. */
const openCard = (t, blocks, width, options) => openHost(t, fragment(blocks), { width: width + 32, ...options });
const boxes = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const rowCount = async (page, selector) => new Set((await boxes(page, selector)).map((box) => box.top)).size;

test("on a touch screen, tools take no row, cover no data and answer a tap", async (t) => {
  const page = await openCard(t, [table, bars, table], 360, { hasTouch: true, isMobile: true });
  const [[card], frames, [rows]] = await Promise.all([".cw", ".cw-table-frame", ".cw-bars"].map((selector) => boxes(page, selector)));
  const gaps = [rows.top - frames[0].bottom, frames[1].top - rows.bottom, card.bottom - frames[1].bottom];
  assert.ok(gaps.every((gap) => gap <= 28), String(gaps));
  const data = await boxes(page, ".cw-table bdi, .cw-bars bdi, .cw-bars-track");
  for (const tool of await boxes(page, ".cw-tool")) {
    assert.ok(tool.width >= 24 && tool.height >= 24);
    assert.ok(!data.some((box) => box.left < tool.right && tool.left < box.right && box.top < tool.bottom && tool.top < box.bottom));
  }
  await page.locator(".cw-chart-data summary").tap();
  assert.ok(await page.getByRole("cell", { name: "$1,850" }).isVisible());
});

test("columns stand side by side where their content has room", async (t) => {
  const code = { type: "code", code: "const berth = harbour.berths.find((berth) => berth.isFree);" };
  for (const [block, rows] of [[columns(3, { type: "list", items: ["Folds flat", "Weighs 2 kg"] }), 1], [columns(2, code), 2]]) {
    const page = await openCard(t, [block], 650);
    assert.equal(await rowCount(page, ".cw-pane"), rows);
    assert.deepEqual(await layoutFaults(page), []);
  }
});

test("three tiles are one row or three at every width", async (t) => {
  const items = [["Revenue this year", "$1,284,500"], ["Orders", "912"], ["Returns", "2.1%"]].map(([label, value]) => ({ label, value }));
  const page = await openCard(t, [{ type: "stats", items }], 360);
  for (const [width, rows] of [[300, 3], [360, 3], [540, 1], [650, 1]]) {
    await page.setViewportSize({ width: width + 32, height: 800 });
    assert.equal(await rowCount(page, ".cw-stat"), rows, `at ${width} px`);
  }
});

test("a comment is right under its line in both views", async (t) => {
  const comments = [{ line: 1, text: "kept" }, { line: 2, side: "old", text: "gone" }, { line: 3, text: "fresh" }];
  const diff = { type: "diff", view: "split", before: "kept\ngone\nend\n", after: "kept\nother\nfresh\nend\n", comments };
  for (const width of [360, 760]) {
    const page = await openCard(t, [diff], width);
    for (const { text } of comments) {
      const [[row], [thread]] = await Promise.all([".cw-diff-run > :not([aria-hidden], .cw-diff-thread)", ".cw-diff-thread"].map((part) => boxes(page, `${part}:has-text("${text}")`)));
      assert.deepEqual([thread.left, thread.top], [row.left, row.bottom], `${text} at ${width} px`);
    }
  }
});

for (const [lang, ordered] of [
  ["de", ["Apfel", "Äpfel", "Öl", "Zug"]],
  ["de", ["0,5", 1.234, "950", "2.500", 12345.5, "1,2 Mio. €"]],
  ["de", ["1.2.3", "1.10.2", "2.0.0"]],
  ["de", ["31.12.2025", "02.01.2026", "01.02.2026"]],
  ["fr", ["(180)", "999,5 €", "1\u202f200 €", "10 000 €"]],
  ["fr", ["02/01/2026", "01/02/2026"]],
  ["en", ["01/13/2026", "02/01/2026"]],
]) {
  test(`a table in ${lang} sorts ${ordered.join(" < ")}`, async (t) => {
    const rows = ordered.map((value, rank) => [value, rank]).reverse();
    const page = await openHost(t, fragment({ lang, blocks: [{ type: "table", columns: ["Value", "Rank"], rows }] }));
    await page.getByRole("button", { name: "Value" }).click();
    assert.deepEqual((await page.locator("tbody td:last-child").allTextContents()).map(Number), [...ordered.keys()]);
  });
}

test("a German read-out has German digits, and its dot is on the line", async (t) => {
  const page = await openHost(t, fragment({ lang: "de", blocks: [{ type: "sparkline", unit: "€", values: [0, 1500.5, 2000] }] }));
  await page.locator("[data-cw-readout]").focus();
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await page.locator(".cw-readout").textContent(), /1\.500,50\s€/);
  assert.equal(await page.locator(".cw-cursor i").evaluate((dot) => dot.style.bottom), "75.03%");
});

for (const [input, activate] of INPUTS) {
  test(`a folded block opens by ${input}, without the script`, async (t) => {
    const head = '<link rel="stylesheet" href="/assets/cardwright.css">';
    const page = await openCard(t, [{ ...table, folded: "All ports" }], 650, { head });
    assert.ok(await page.getByText("Cork").isHidden());
    await activate(page.locator(".cw-folded > summary"));
    assert.ok(await page.getByText("Cork").isVisible());
  });
}
