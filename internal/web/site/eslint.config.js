import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows the globals of each file.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error", "no-shadow": "error", curly: "error" } },
];
