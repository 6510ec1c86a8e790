import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "bindings/js/dist/", "templates/bundles/", "**/node_modules/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["templates/**", "blocks/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["templates/**", "blocks/**"], languageOptions: { globals: globals.node } },
  // Without React's plugin, a component that only markup uses would count as unused.
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } }, rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] } },
  // These run in Node and also hand functions to a page.
  { files: ["bindings/js/**", "examples/chat/**", "examples/react/**", "tests/**", "hosts/**", "scripts/**"], languageOptions: { globals: globals.browser } },
];
