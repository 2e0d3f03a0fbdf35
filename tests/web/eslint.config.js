const { configs } = require("@eslint/js");

const AS_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"];

module.exports = [
  configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines-per-function": ["error", 70],
      "no-undef": "off", // tsc knows the names that the page's scripts share
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-restricted-properties": [
        "error",
        ...AS_MARKUP.map((property) => ({ property, message: "Names must stay text." })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { sourceType: "commonjs" } },
];
