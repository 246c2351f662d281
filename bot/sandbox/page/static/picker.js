// The list above the composer, which offers commands or inline results. The focus stays in the draft.

import { byId, element } from "./dom.js";

const list = byId("picker");
const draft = byId("draft");
let options = [];
let active = -1;

export const isOpen = () => !list.hidden;

export const activeOption = () => options[active];

/** Each option has a `title`, perhaps a `description`, and `choose()`. */
export function offer(label, offered, preselected = -1) {
  options = offered;
  list.ariaLabel = label;
  list.hidden = !options.length;
  list.replaceChildren(...options.map(optionRow));
  activate(preselected);
}

export const close = () => offer(null, []);

/** Leaves the options in view until newer ones come, but lets none be chosen. */
export function freeze() {
  options = [];
  for (const node of list.children) node.ariaDisabled = "true";
  activate(-1);
}

export function move(step) {
  if (options.length) activate((Math.max(active, -step) + step + options.length) % options.length);
}

function optionRow({ title, description }, index) {
  return element(
    "div",
    { id: `option-${index}`, role: "option", class: "lines", onclick: () => options[index]?.choose() },
    element("b", { dir: "auto" }, title),
    description && element("small", { dir: "auto" }, description),
  );
}

function activate(index) {
  active = index;
  [...list.children].forEach((node, place) => (node.ariaSelected = String(place === index)));
  const node = list.children[index];
  node?.scrollIntoView({ block: "nearest" });
  if (node) draft.setAttribute("aria-activedescendant", node.id);
  else draft.removeAttribute("aria-activedescendant");
}

list.addEventListener("mousedown", (event) => event.preventDefault());
