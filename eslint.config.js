import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/*", "!static/**/", "!static/**/*.js", "!static/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      complexity: ["error", 15],
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        ...[
          "StaticBlock",
          "Literal[regex.pattern=/\\(\\?<[=!]/]",
          "[callee.name='RegExp'] > Literal[value=/\\(\\?<[=!]/]",
        ].map((selector) => ({ selector, message: "Safari before 16.4 cannot parse this." })),
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with site/dom.js, so that text stays text.",
        })),
        { object: "crypto", property: "randomUUID", message: "Plain HTTP on a LAN lacks it." },
      ],
    },
  },
  {
    files: ["static/common/old-browser.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
];
