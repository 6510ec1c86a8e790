// What the browser keeps between visits. It may refuse to, and the page works on without.

const PREFIX = "cardwright.v1.";

/**
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} area
 */
export function recall(name, area = "localStorage") {
  try {
    return window[area].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {"localStorage" | "sessionStorage"} area
 * @returns {boolean} Whether it is kept.
 */
export function keep(name, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}
