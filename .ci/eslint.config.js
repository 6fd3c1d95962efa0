// ESLint's recommended rules and a few more, for the report's script.
const { builtinRules } = require(require.resolve("eslint/use-at-your-own-risk", { paths: [require.main.path] }));

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended).map(([name]) => name);
const rules = [...recommended, "eqeqeq", "no-eval", "no-implied-eval", "no-var", "prefer-const"];
const browser = `Blob DecompressionStream Node ResizeObserver Response URLSearchParams addEventListener atob clearTimeout
  document getComputedStyle history innerHeight innerWidth location matchMedia requestAnimationFrame scrollTo setTimeout
  window`;

module.exports = [
  {
    languageOptions: {
      ecmaVersion: 2022,
      sourceType: "script",
      globals: Object.fromEntries(browser.split(/\s+/).map((name) => [name, "readonly"])),
    },
    rules: Object.fromEntries(rules.map((name) => [name, "error"])),
  },
];
