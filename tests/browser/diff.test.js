// Copying from a diff.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INPUTS_WITH_TOUCH, accessibilityFaults, copiedBy, fragment, layoutFaults, openHost } from "./harness.js";

const [before, after] = ['top\nold "one" <a>\nmiddle\nold two\nend\n', 'top\nnew "one" <a>\nmiddle\nnew two\nnew three\nend\n'];
const split = { type: "diff", path: "a.txt", view: "split", before, after, comments: [{ line: 2, text: "A remark" }] };
const PATCH = '--- a/a.txt\n+++ b/a.txt\n@@ -1,5 +1,6 @@\n top\n-old "one" <a>\n+new "one" <a>\n middle\n-old two\n+new two\n+new three\n end\n';
const button = (page, name) => page.getByRole("button", { name, exact: true });

for (const [input, activate] of INPUTS_WITH_TOUCH) {
  test(`by ${input}, a diff is copied as its patch and as its new text`, async (t) => {
    const page = await openHost(t, fragment([split]), { width: 360, hasTouch: input === "touch" });
    assert.deepEqual([...(await layoutFaults(page)), ...(await accessibilityFaults(page))], []);
    for (const [name, text] of [["Copy the new text", after], ["Copy the patch", PATCH]]) {
      await activate(button(page, name));
      assert.equal(await copiedBy(button(page, name)), text);
    }
    assert.ok(await page.getByText("new three").isVisible());
  });
}

test("a patch of several files is copied whole or by file, and only a single hunk has a new text", async (t) => {
  const files = [
    "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n@@ -9 +9 @@\n-c\n+d\n",
    "diff --git a/b b/c\nrename from b\nrename to c\n",
    "diff --git a/d b/d\n--- a/d\n+++ b/d\n@@ -1,2 +1,2 @@\n keep\n-e\n+f\n\\ No newline at end of file\n",
  ];
  const page = await openHost(t, fragment([{ type: "diff", patch: files.join("") }]));
  for (const [target, text] of [[button(page, "Copy the patch of all files"), files.join("")], [button(page, "Copy the patch").last(), files[2]], [button(page, "Copy the new text"), "keep\nf"]]) {
    await target.click();
    assert.equal(await copiedBy(target), text);
  }
});

for (const [name, wrap] of Object.entries({ "the page": (card) => card, "the element": (card) => `<cardwright-card>${card}</cardwright-card>` })) {
  test(`in ${name}, a selection in a split diff holds the side that it starts on`, async (t) => {
    const page = await openHost(t, wrap(fragment([split])));
    for (const [rows, text] of [[".cw-diff-run > [aria-hidden]", before], [".cw-diff-run > div:not([aria-hidden])", after]]) {
      await page.locator(rows).first().waitFor();
      const [from, to] = await Promise.all([0, -1].map((index) => page.locator(`${rows} > span`).nth(index).boundingBox()));
      await page.mouse.move(from.x + 23, from.y + from.height / 2);
      await page.mouse.down();
      await page.mouse.move(to.x + 200, to.y + to.height / 2, { steps: 3 });
      await page.mouse.up();
      await page.keyboard.press("ControlOrMeta+C");
      assert.equal((await page.evaluate(() => navigator.clipboard.readText())).trimEnd(), text.trimEnd());
    }
  });
}
