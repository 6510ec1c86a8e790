// Where the editor's text comes from: the watched file, the reader's draft, or an example.

import { byId } from "./dom.js";
import { onEdit, setText, text } from "./editor.js";
import { openTab, showReference } from "./inspector.js";
import { listEntries, markCurrent, onPick } from "./library.js";
import { refresh, showFailure } from "./preview.js";
import { keep, recall } from "./storage.js";

/** @typedef {{ group: string, name: string, text: string, reference?: string }} Example */
/** @typedef {{ examples: Example[], reference: string }} Catalog */
/** @typedef {{ name: string, text: string, error?: string }} Watched */
/** @typedef {Example & { id: string, note: string, error?: string }} Source */

/** @type {Catalog} */
let catalog = { examples: [], reference: "" };
/** @type {Watched | null} */
let watched = null;
let draft = recall("draft");
let currentId = "";

/** @returns {Source[]} The first is the one to start with. */
function sources() {
  const group = "Yours";
  return [
    ...(watched ? [{ ...watched, id: "watched", group, note: `Following each save of ${watched.name}` }] : []),
    ...(draft === null ? [] : [{ id: "draft", group, name: "Draft", text: draft, note: "Kept in this browser" }]),
    ...catalog.examples.map((example) => ({ ...example, id: `${example.group}/${example.name}`, note: "An edit makes this your draft" })),
  ];
}

/**
 * Takes what the service now offers, and stays with the source in the editor if it is still there.
 * @param {Catalog} newCatalog
 * @param {Watched | null} newWatched
 */
export function offerSources(newCatalog, newWatched) {
  [catalog, watched] = [newCatalog, newWatched];
  listEntries(sources());
  load(currentId);
}

/** @param {string} id */
function load(id) {
  const all = sources();
  const source = all.find((one) => one.id === id) ?? all[0];
  if (!source) return;
  // Setting the reader's own text again would cost them their caret and undo history.
  if (source.id !== "draft" || currentId !== "draft") setText(source.text, { readOnly: source.id === "watched" });
  select(source.id, source.note);
  showReference(source.reference ?? catalog.reference);
  if (source.error) showFailure(`${source.name} ${source.error}`);
  else refresh();
  return source;
}

/**
 * @param {string} id
 * @param {string} note
 */
function select(id, note) {
  currentId = id;
  markCurrent(id);
  byId("source-note").textContent = note;
}

onPick((id) => {
  if (load(id)?.reference) openTab("reference");
  for (const pane of document.querySelectorAll(".editor, .stage")) pane.scrollTop = 0;
});

onEdit(() => {
  const isFirstDraft = draft === null;
  draft = text();
  if (isFirstDraft) listEntries(sources());
  select("draft", keep("draft", draft) ? "Kept in this browser" : "This browser cannot keep the draft");
  refresh();
});
