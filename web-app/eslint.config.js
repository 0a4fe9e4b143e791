// For every script of the project, so paths are from its top.
import js from "@eslint/js";
import globals from "globals";

const TEXT_ONLY = "Users' text stays text: use a template.";

export default [
  { ignores: ["**/target/", "pinrelay-data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  { files: ["node/src/test/js/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["admin-api/**"], languageOptions: { globals: { ...globals.browser, SwaggerUIBundle: "readonly" } } },
  { files: ["node/src/test/resources/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web-app/src/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", "alert", "confirm", "prompt", "event", "name", "status", "close", "open"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: TEXT_ONLY })),
      ],
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { regex: "unsafe-|static-html", message: TEXT_ONLY },
            { regex: "style-map", message: "The content security policy forbids style attributes: bind .style." },
          ],
        },
      ],
    },
  },
];
