// The host's React, which `client.js` hands over before it imports any other module.

/** @type {Dsh.React} */
export let React;

/** @type {Dsh.React["createElement"]} */
export let h;

/** @param {Dsh.React} react */
export function provideReact(react) {
  React = react;
  h = react.createElement;
}
