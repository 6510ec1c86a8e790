// Faults of layout, measured in the page.

/**
 * What leaves its card, is cut off without an ellipsis, overlaps other text, or is a label under 11 px.
 * Whatever scrolls inside the card may be as large as it likes.
 */
export function layoutFaults(page, kinds = ["overflow", "overlap", "small"]) {
  return page.evaluate(measure, kinds);
}

function measure(kinds) {
  const SLACK = 1;
  const faults = new Set();
  const sticksOut = (inner, outer) => inner.left < outer.left - SLACK || inner.right > outer.right + SLACK || inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".cw-sr, select, textarea, defs, marker");
  const name = (node) => (node instanceof Text ? JSON.stringify(node.data.slice(0, 40)) : `<${node.localName} class="${node.getAttribute("class")}">`);

  /** The part of `box` that the clipping elements from `element` up to the card leave, and whether text is cut unannounced. */
  function clip(box, element, card) {
    let { left, right, top, bottom } = box;
    let [cut, excused] = [false, false];
    for (let outer = element; outer !== card; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.overflowX === "visible" || style.display === "inline" && !(outer instanceof SVGSVGElement)) continue;
      const edge = outer.getBoundingClientRect();
      excused ||= /auto|scroll/.test(style.overflow) || style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none" || edge.width <= 1;
      cut ||= !excused && sticksOut({ left, right, top, bottom }, edge);
      [left, right, top, bottom] = [Math.max(left, edge.left), Math.min(right, edge.right), Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    }
    return { left, right, top, bottom, cut, isLeft: right - left > 1 && bottom - top > 1 };
  }

  for (const card of document.querySelectorAll(".cw")) {
    const report = (kind, what) => kinds.includes(kind) && faults.add(`${card.closest("[data-example]")?.dataset.example ?? "card"}: ${kind}: ${what}`);
    const bounds = card.getBoundingClientRect();
    if (bounds.width > card.parentElement.clientWidth + SLACK) report("overflow", "the card is wider than its place");

    for (const element of [...card.querySelectorAll("*")].filter(isShown)) {
      const box = clip(element.getBoundingClientRect(), element.parentElement, card);
      if (box.isLeft && sticksOut(box, bounds)) report("overflow", `${name(element)} leaves the card`);
    }

    const lines = [];
    const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [text, element] = [walker.currentNode, walker.currentNode.parentElement];
      if (!text.data.trim() || !isShown(element)) continue;
      const range = new Range();
      range.setStart(text, text.data.search(/\S/));
      range.setEnd(text, text.data.trimEnd().length);
      for (const rect of range.getClientRects()) {
        // A line's box is taller than its letters.
        const margin = rect.height / 5;
        const box = clip({ left: rect.left, right: rect.right, top: rect.top + margin, bottom: rect.bottom - margin }, element, card);
        if (box.cut) report("overflow", `${name(text)} is cut off`);
        if (!box.isLeft) continue;
        if (sticksOut(box, bounds)) report("overflow", `${name(text)} leaves the card`);
        const matrix = element.getScreenCTM?.();
        const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
        if (size < 10.95) report("small", `${name(text)} is ${size.toFixed(1)} px`);
        lines.push({ text, ...box });
      }
    }

    lines.sort((a, b) => a.top - b.top);
    lines.forEach((a, index) => {
      for (let next = index + 1; lines[next]?.top < a.bottom - SLACK; next++) {
        const b = lines[next];
        if (a.text !== b.text && Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK) report("overlap", `${name(a.text)} and ${name(b.text)}`);
      }
    });
  }
  return [...faults];
}
