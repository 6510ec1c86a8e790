// What every browser test imports.

export * from "./support/audit.js";
export * from "./support/binary.js";
export * from "./support/browser.js";
export * from "./support/cards.js";
export * from "./support/layout.js";
export * from "./support/service.js";
