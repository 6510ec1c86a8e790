// The text of a copy button. Where it would repeat what the card shows, it holds a pointer to that part instead.

import { all, textOf } from "./dom.js";

/** @typedef {(part: HTMLElement, start: number, end: number) => string[]} Reading Gives these lines of a part. */

/** @type {Record<string, Reading>} */
const readings = { code: (part, start, end) => textOf(part).split("\n").slice(start, end) };

/**
 * Says how to follow the pointers that name this reading.
 * @param {string} name
 * @param {Reading} reading
 */
export function readBack(name, reading) {
  readings[name] = reading;
}

/**
 * The whole text of each `<template>` under `root` that has this attribute.
 * @param {HTMLElement} root It also holds the parts that they point at.
 * @param {string} attribute
 */
export function heldText(root, attribute) {
  /** @param {Node} node */
  const text = (node) => {
    if (!(node instanceof HTMLElement)) return textOf(node);
    const [key, name, start, end] = (node.dataset.cwFrom ?? "").split(" ");
    return readings[name](all(root, `[data-cw-part="${key}"]`)[0], +start, +end).join("\n");
  };
  const templates = /** @type {HTMLTemplateElement[]} */ (all(root, `template[${attribute}]`));
  return templates.flatMap(({ content }) => [...content.childNodes].map(text)).join("");
}
