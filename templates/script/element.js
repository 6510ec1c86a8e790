// `<cardwright-card>`: a fragment in a shadow root, apart from the page's CSS.

import { CARD, enhanceCards } from "./card.js";
import { all, whenParsed } from "./dom.js";
import { setTheme } from "./settings.js";
import { applyStyles, giveStyles } from "./styles.js";

export class CardwrightCard extends HTMLElement {
  static observedAttributes = ["theme"];

  /** @param {string} css The stylesheet, for a host that has it as text. */
  static set styles(css) {
    giveStyles(css);
  }

  #root = this.attachShadow({ mode: "open" });
  #content = this.#root.appendChild(document.createElement("div"));
  #fragment = "";
  #started = false;
  /** @type {Map<HTMLElement, string>} Each card on show, with the theme that it was rendered in. */
  #cards = new Map();

  /** The markup on show. It must come from cardwright: it is inserted as it is. */
  get fragment() {
    return this.#fragment;
  }

  set fragment(markup) {
    // Setting the same markup again keeps the open tab, the sort order and what was typed.
    if ((markup ?? "") === this.#fragment) return;
    this.#content.innerHTML = this.#fragment = markup ?? "";
    this.#show();
  }

  get theme() {
    return this.getAttribute("theme");
  }

  set theme(theme) {
    if (theme) this.setAttribute("theme", theme);
    else this.removeAttribute("theme");
  }

  connectedCallback() {
    if (this.#started) return;
    this.#started = true;
    // A property set before the element was defined hides the setter.
    for (const name of ["fragment", "theme"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    whenParsed(() => {
      applyStyles(this.#root, this.#content);
      this.#takeChildren();
      new MutationObserver(() => this.#takeChildren()).observe(this, { childList: true });
    });
  }

  attributeChangedCallback() {
    for (const [card, rendered] of this.#cards) setTheme(card, this.theme ?? "") || setTheme(card, rendered);
  }

  #takeChildren() {
    if (!this.querySelector(CARD)) return;
    this.#fragment = this.innerHTML;
    this.#content.replaceChildren(...this.childNodes);
    this.#show();
  }

  #show() {
    this.#cards = new Map(all(this.#content, CARD).map((card) => [card, card.dataset.theme ?? "auto"]));
    enhanceCards(this.#content);
    this.attributeChangedCallback();
  }
}
