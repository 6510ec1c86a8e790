// The list of drops and notes, each of which leads to its place in the text.

import { byId, count, make } from "./dom.js";
import { markLines, reveal } from "./editor.js";

const MAX_LISTED = 100;

/** @typedef {{ code: string, message: string, isLoss: boolean, span: { start: number, end: number } }} Diagnostic */

/**
 * @param {string} text The payload that was rendered.
 * @param {{ ok: boolean, blocks?: number, place?: string }} result
 * @param {Diagnostic[]} diagnostics
 */
export function showDiagnostics(text, result, diagnostics) {
  const indexOf = indexer(text);
  const listed = diagnostics.slice(0, MAX_LISTED).map(({ code, message, isLoss, span }) => {
    const start = indexOf(span.start);
    const lines = text.slice(0, start).split("\n");
    const column = [...(lines.at(-1) ?? "")].length + 1;
    return { code, message, severity: isLoss ? "loss" : "change", start, end: indexOf(span.end), line: lines.length, column };
  });
  const rows = listed.map((one) => {
    const parts = [make("b", {}, one.code), make("span", {}, one.message), make("code", {}, `${one.line}:${one.column}`)];
    const button = make("button", { type: "button", "data-severity": one.severity }, ...parts);
    button.addEventListener("click", () => reveal(one));
    return make("li", {}, button);
  });
  if (diagnostics.length > MAX_LISTED) rows.push(make("li", { class: "quiet" }, `and ${diagnostics.length - MAX_LISTED} more`));
  if (!rows.length) rows.push(make("li", { class: "quiet" }, "Nothing was repaired, skipped or dropped."));
  byId("diagnostics").replaceChildren(...rows);
  markLines(listed);

  const losses = diagnostics.filter(({ isLoss }) => isLoss).length;
  const notes = diagnostics.length - losses;
  const summary = [`${count(result.blocks ?? 0, "block")} in ${result.place}`, losses && count(losses, "loss", "losses"), notes && count(notes, "note")];
  byId("verdict").textContent = result.ok ? summary.filter(Boolean).join(" · ") : "Refused";
  byId("verdict").dataset.severity = losses ? "loss" : notes ? "change" : "good";
}

export function clearDiagnostics() {
  byId("diagnostics").replaceChildren();
  byId("verdict").replaceChildren();
  delete byId("verdict").dataset.severity;
  markLines([]);
}

/**
 * Turns the service's offsets, in bytes of UTF-8 after any byte-order mark, into indexes of `text`.
 * @param {string} text
 * @returns {(offset: number) => number}
 */
function indexer(text) {
  const mark = text.startsWith("\uFEFF") ? 1 : 0;
  const bytes = new TextEncoder().encode(text.slice(mark));
  return (offset) => mark + new TextDecoder().decode(bytes.subarray(0, offset)).length;
}
