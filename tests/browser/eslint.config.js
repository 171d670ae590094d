import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker knows which names exist, in the browser and across the page's files.
  {
    rules: {
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["crates/report/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A user's names must stay text.",
        })),
      ],
    },
  },
];
