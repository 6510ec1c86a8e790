// The host loads one classic script for a plugin. This one imports the browser half's modules,
// which the host half serves.

window.__ModuleLoader__.load({
  id: "dsh-cardwright",
  factory: (require) => ({
    // A service named here that the host lacks would take its whole page down. The rest are detected.
    inject: ["slots", "connection"],
    /** @param {Dsh.Context} ctx */
    async apply(ctx) {
      const load = (/** @type {string} */ name) => import(`/cardwright-files/${name}.js`);
      try {
        (await load("react")).provideReact(require("react"));
        await (await load("main")).start(ctx);
      } catch (error) {
        console.error("dsh-cardwright: cards are off, since the plugin did not start.", error);
      }
    },
  }),
});
