// Sorting a table, filtering it, and copying it as CSV.

import { copy } from "../../templates/script/clipboard.js";
import { toCsv } from "./csv.js";
import { all, onClick, textOf } from "../../templates/script/dom.js";
import { attachFilter } from "./filter.js";
import { sortedPositions } from "./order.js";
import { enhance } from "../../templates/script/enhancers.js";
import { readBack } from "../../templates/script/parts.js";
import { keep } from "../../templates/script/state.js";

enhance(attachTables);
readBack("rows", (body) => all(body, "tr").map((row) => `| ${all(row, "td").map(textOf).join(" | ")} |`));

keep("[data-cw-table] thead", {
  key: (head) => JSON.stringify(all(head, "th").map(textOf)),
  read(head) {
    const [header] = all(head, "[aria-sort]");
    return header && { column: textOf(header), place: all(head, "th").indexOf(header), order: header.ariaSort };
  },
  write(head, { column, place, order }, { isSamePart }) {
    const header = all(head, "th").find((header, index) => (isSamePart ? index === place : textOf(header) === column));
    if (!header?.hasAttribute("data-sorts")) return false;
    for (let clicks = 0; clicks < 2 && header.ariaSort !== order; clicks++) all(header, ".cw-sort")[0].click();
    return true;
  },
});

keep(".cw-table-filter input", {
  key: (input) => `filter ${input.closest("[data-cw-table]")?.querySelector("thead")?.textContent}`,
  read: (input) => /** @type {HTMLInputElement} */ (input).value || undefined,
  write: (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input")),
});

/** @param {HTMLElement} card */
function attachTables(card) {
  for (const root of all(card, "[data-cw-table]")) {
    onClick(root, "[data-cw-csv]", (button) => {
      const rows = ["thead", "tbody", "tfoot"].flatMap((part) => all(root, `${part} tr:not([hidden])`));
      copy(card, button, toCsv(rows.map((row) => all(row, "th, td").map(rawValue))));
    });
    attachSorting(root, card.lang);
    attachFilter(root, card.lang);
  }
}

/**
 * A header's button goes from ascending to descending and back to the order given.
 * @param {HTMLElement} root
 * @param {string} locale
 */
function attachSorting(root, locale) {
  const headers = all(root, "thead tr > *");
  const [body] = all(root, "tbody");
  const rows = all(root, "tbody tr");

  headers.forEach((header, column) => {
    if (!header.hasAttribute("data-sorts")) return;
    sortButton(header).addEventListener("click", () => {
      const next = header.ariaSort === "descending" ? null : header.ariaSort ? "descending" : "ascending";
      for (const other of headers) other.ariaSort = other === header ? next : null;
      const cells = rows.map((row) => row.children[column]);
      const values = cells.map((cell) => ({ rank: cell.getAttribute("data-rank"), text: (cell.getAttribute("data-key") ?? rawValue(cell)).trim() }));
      const order = next ? sortedPositions(values, next === "ascending" ? 1 : -1, locale) : rows.keys();
      body.append(...Array.from(order, (position) => rows[position]));
    });
  });
}

/** @param {HTMLElement} header */
function sortButton(header) {
  // A copy of a live card has its buttons already.
  const existing = header.querySelector(".cw-sort");
  if (existing) return existing;
  const button = document.createElement("button");
  button.type = "button";
  button.className = "cw-sort";
  button.append(...header.childNodes);
  return header.appendChild(button);
}

/** @param {Element} cell */
function rawValue(cell) {
  return cell.getAttribute("data-value") ?? textOf(cell);
}
