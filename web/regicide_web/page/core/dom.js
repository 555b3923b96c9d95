/** The one way to build DOM nodes: describe them with `h`, and let `patch` make the page match. */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const drawnFrom = new WeakMap();

/**
 * Text children become text nodes, so nothing that a user or the server wrote is ever markup.
 * @param {string} spec A tag and its classes, as in "button.primary".
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(spec, props = {}, ...children) {
  return { spec, props, children };
}

/**
 * Elements are kept where they can be, and with them focus, scrolling and transitions.
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const views = flatten(children);
  let next = parent.firstChild;
  let same = 0;
  for (const view of views) {
    if (!next || identity(drawnFrom.get(next) ?? "") !== identity(view)) break;
    next = draw(next, view).nextSibling;
    same += 1;
  }
  if (next || same < views.length) rearrange(parent, next, views.slice(same));
}

/** Patches the children from `first` on.
 * @param {Element} parent @param {ChildNode | null} first @param {(View | string)[]} views */
function rearrange(parent, first, views) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  const settled = first ? first.previousSibling : parent.lastChild;
  for (let node = first; node; node = node.nextSibling) {
    const name = identity(drawnFrom.get(node) ?? "");
    spare.set(name, [...(spare.get(name) ?? []), node]);
  }
  const nodes = views.map((view) =>
    draw(spare.get(identity(view))?.shift() ?? create(parent, view), view),
  );
  for (const node of [...spare.values()].flat()) node.remove();
  let next = settled ? settled.nextSibling : parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * For views that depend on one word alone. `patch` passes over a view that it has already drawn.
 * @param {(word: string) => View} build
 * @returns {(word: string) => View}
 */
export function remembered(build) {
  /** @type {Map<string, View>} */
  const built = new Map();
  return (word) => {
    const view = built.get(word) ?? build(word);
    built.set(word, view);
    return view;
  };
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} child @param {(View | string)[]} views */
function flatten(child, views = []) {
  if (Array.isArray(child)) for (const each of child) flatten(each, views);
  else if (typeof child === "number") views.push(String(child));
  else if (child) views.push(child);
  return views;
}

/** @param {View | string} view */
function identity(view) {
  return typeof view === "string" ? "" : `${view.spec} ${view.props.key ?? ""}`;
}

/** @param {Element} parent @param {View | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode("");
  const [tag = ""] = view.spec.split(".");
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {ChildNode} node @param {View | string} view */
function draw(node, view) {
  if (typeof view === "string") {
    if (node.nodeValue !== view) node.nodeValue = view;
    return node;
  }
  const element = /** @type {HTMLElement} */ (node);
  const drawn = drawnFrom.get(node);
  if (drawn === view) return node;
  const before = drawn?.props ?? {};
  if (!drawn || before.class || view.props.class) {
    const classes = [...view.spec.split(".").slice(1), ...(view.props.class ?? [])];
    setAttribute(element, "class", classes.filter(Boolean).join(" ") || undefined);
  }
  for (const name of Object.keys({ ...before, ...view.props })) {
    const value = view.props[name];
    if (name === "key" || name === "class") continue;
    if (name === "vars") setVariables(element, view.props.vars ?? {});
    else if (name.startsWith("on") || name === "checked") Reflect.set(element, name, value);
    else if (value === before[name]) continue;
    else if (name === "value") Reflect.set(element, name, value);
    else setAttribute(element, name, value);
  }
  drawnFrom.set(node, view);
  patch(element, view.children);
  return node;
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const absent = value === undefined || (value === false && !name.startsWith("aria-"));
  if (absent) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @param {HTMLElement} element @param {Record<string, number>} variables */
function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}
