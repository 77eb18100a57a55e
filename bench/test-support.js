/**
 * Loads one of the tests' helpers. They are untyped, so the type checker is not shown the path.
 * @param {string} name
 */
export const importTestSupport = (name) =>
  import(new URL(`../test/support/${name}.js`, import.meta.url).href);
