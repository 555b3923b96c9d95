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
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = identity(drawnFrom.get(node) ?? "");
    spare.set(name, [...(spare.get(name) ?? []), node]);
  }
  const nodes = flatten(children).map((view) =>
    draw(spare.get(identity(view))?.shift() ?? create(parent, view), view),
  );
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, at) => {
    const present = parent.childNodes[at] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} child @returns {(View | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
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
  const before = drawnFrom.get(node)?.props ?? {};
  const classes = [...view.spec.split(".").slice(1), ...(view.props.class ?? [])];
  setAttribute(element, "class", classes.filter(Boolean).join(" ") || undefined);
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
