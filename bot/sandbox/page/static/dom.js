// Builds elements. Text only ever becomes text nodes, so nothing that anyone types is markup.

const SVG = "http://www.w3.org/2000/svg";
const HUES = 7;
const drawn = new WeakMap();

export const byId = (id) => document.getElementById(id);

/** Attributes named `on…` are listeners. False and missing attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `/chat/static/icons.svg#${name}`);
  return svg;
}

export const hue = (user) => (user.isBot ? "hue-bot" : `hue-${user.id % HUES}`);

export function avatar(user) {
  if (user.isBot) return element("img", { class: "avatar", src: "/chat/static/icon.svg", alt: "" });
  const [initial] = new Intl.Segmenter().segment(user.name);
  return element("span", { class: `avatar ${hue(user)}`, "aria-hidden": "true" }, initial.segment.toUpperCase());
}

/** Fills a node afresh if its data has changed, and keeps the keyboard's focus in its place. */
export function redraw(node, data, build) {
  const signature = JSON.stringify([document.documentElement.lang, data]);
  if (drawn.get(node) === signature) return;
  drawn.set(node, signature);
  const controls = () => [...node.querySelectorAll("a, button")];
  const focused = controls().indexOf(document.activeElement);
  node.replaceChildren(...build().filter(Boolean));
  controls()[focused]?.focus({ preventScroll: true });
}
