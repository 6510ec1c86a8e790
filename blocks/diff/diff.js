// Copies a diff's patch or new text, and keeps a selection to one side of a split view.

import { copy } from "../../templates/script/clipboard.js";
import { all, onClick, textOf } from "../../templates/script/dom.js";
import { enhance } from "../../templates/script/enhancers.js";
import { heldText, readBack } from "../../templates/script/parts.js";

const ROW = ".cw-diff-run > :is(ins, del, div)";
const lineOf = (/** @type {HTMLElement} */ row) => textOf(row).slice(0, -1);
const signOf = (/** @type {HTMLElement} */ row) => (row.matches("ins") ? "+" : row.matches("del") ? "-" : " ");

enhance(attachDiffs);
readBack("patch", (hunk, start, end) => all(hunk, `${ROW}:not([aria-hidden])`).slice(start, end).map((row) => signOf(row) + lineOf(row)));
readBack("new", (hunk, start, end) => all(hunk, `${ROW}:not(del, [aria-hidden])`).slice(start, end).map(lineOf));

/** @param {HTMLElement} card */
function attachDiffs(card) {
  for (const diff of all(card, ".cw-diff")) {
    for (const name of ["patch", "new"]) {
      onClick(diff, `[data-cw-copy="${name}"]`, (button) => copy(card, button, heldText(button.closest(".cw-diff > .cw-panel") ?? diff, `data-cw-${name}`)));
    }
    diff.addEventListener("pointerdown", ({ target, button, shiftKey }) => {
      // A right click acts on the selection, and a shifted one extends it.
      if (button || shiftKey) return;
      const row = /** @type {Element} */ (target).closest(ROW);
      const side = row?.matches("del, [aria-hidden]") ? "old" : row ? "new" : "";
      // The selection of the other side would otherwise jump over, and be dragged.
      if (side !== diff.dataset.side && row?.closest(".cw-diff-split")) getSelection()?.removeAllRanges();
      diff.dataset.side = side;
    });
  }
}
