// For the package and for the web board. Paths are from the repository's root, where .ci/web runs it.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["js/test/**/*.js"], languageOptions: { globals: globals.node } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "curly": "error",
      "eqeqeq": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and comments from records must stay text: build elements with dom.js.",
        })),
      ],
    },
  },
];
