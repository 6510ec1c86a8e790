// Gets the stylesheet into the shadow root of each `<cardwright-card>`.

const scriptUrl = document.currentScript?.getAttribute("src");
const besideScript = scriptUrl && new URL("cardwright.css", new URL(scriptUrl, document.baseURI)).href;

const hostSheet = new CSSStyleSheet();
hostSheet.replaceSync(":host{display:block}:host([hidden]){display:none}");

/** One sheet for all elements, so that CSS given as text is parsed once. */
const givenSheet = new CSSStyleSheet();

/** @param {string} css */
export function giveStyles(css) {
  givenSheet.replaceSync(css);
}

/**
 * Styles `root` with the CSS given as text or, while there is none, with the page's own copy.
 * @param {ShadowRoot} root
 * @param {HTMLElement} content Hidden while a stylesheet loads.
 */
export function applyStyles(root, content) {
  root.adoptedStyleSheets = [hostSheet, givenSheet];
  if (givenSheet.cssRules.length) return;
  const source = document.querySelector("style[data-cardwright], link[data-cardwright]")?.cloneNode(true) ?? linkBesideScript();
  if (source instanceof HTMLLinkElement) {
    content.hidden = true;
    source.onload = source.onerror = () => (content.hidden = false);
  }
  if (source) root.prepend(source);
}

function linkBesideScript() {
  return besideScript && Object.assign(document.createElement("link"), { rel: "stylesheet", href: besideScript });
}
