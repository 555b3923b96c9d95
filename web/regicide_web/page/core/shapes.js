/** Checking the shape of what was stored or imported, before the page relies on it. */

/**
 * A test, a pattern for text, a list of the one shape that all items have, or fields. A field whose
 * name ends in "?" may be absent.
 * @typedef {((value: unknown) => boolean) | RegExp | Shape[] | {[field: string]: Shape}} Shape
 */

export const TEXT = /^/;
export const WHOLE = Number.isSafeInteger;
/** @param {unknown} value */
export const LEVEL = (value) => value === null || typeof value === "number";
export const HINT_MODE = /^(always|asked|off)$/;
/** @param {unknown} rules */
export const RULES = (rules) =>
  isObject(rules) && Object.values(rules).every((to) => WHOLE(to) || typeof to === "boolean");

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @param {Shape} shape
 * @returns {string | undefined} The path of the first field that does not fit: "" for the whole.
 */
export function misfit(value, shape, path = "") {
  if (typeof shape === "function") return shape(value) ? undefined : path;
  if (shape instanceof RegExp)
    return typeof value === "string" && shape.test(value) ? undefined : path;
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return path;
    return value.map((item, at) => misfit(item, shape[0] ?? {}, `${path}[${at}]`)).find(Boolean);
  }
  if (!isObject(value)) return path;
  const faults = Object.entries(shape).map(([key, part]) => {
    const name = key.replace("?", "");
    if (name !== key && value[name] === undefined) return undefined;
    return misfit(value[name], part, path ? `${path}.${name}` : name);
  });
  return faults.find(Boolean);
}
