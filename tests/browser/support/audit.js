// What a page is checked for. Each check returns a list of faults, empty when all is well.

import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

/** Violations of WCAG 2.2 AA. The inside of a frame is its author's, and is left out. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (tags) => {
    const options = { runOnly: tags, resultTypes: ["violations"], iframes: false, preload: false, elementRef: true, selectors: false };
    const { violations } = await window.axe.run(document, options);
    const place = (element) => element?.closest("[data-example]")?.dataset.example ?? "page";
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${place(node.element)}: ${id}: ${node.html.slice(0, 160)}: ${node.failureSummary}`));
  }, WCAG_22_AA);
}
