// Turns a text and its entities into elements.

import { element, icon } from "./dom.js";
import { copy } from "./notices.js";
import { act, now, screen, word } from "./session.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s" };
const BLOCKS = new Set(["pre", "blockquote", "expandable_blockquote"]);
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60 });
const DATE_PARTS = {
  w: { weekday: "long" },
  d: { year: "2-digit", month: "numeric", day: "numeric" },
  D: { year: "numeric", month: "long", day: "numeric" },
  t: { hour: "numeric", minute: "2-digit" },
  T: { hour: "numeric", minute: "2-digit", second: "2-digit" },
};

export function formatted(text, spans) {
  const letters = Array.from(text);
  return nest(letters, 0, letters.length, spans);
}

/** A deep link to the bot stays in the page, and only a web address leaves it. */
export function link({ url, deepLink, opensGroup }, attributes, children) {
  if (deepLink) return action(() => act("follow", { url: deepLink }), attributes, children);
  if (opensGroup) return action(() => act("open", { person: screen.me.id, chat: "group" }), attributes, children);
  const href = /^https?:\/\//i.test(url) && url;
  return element("a", { ...attributes, href, target: "_blank", rel: "noreferrer" }, children);
}

export function formatTime(seconds, format) {
  if (format !== "r") {
    const parts = Object.assign({}, ...Array.from(format, (letter) => DATE_PARTS[letter]));
    return new Date(seconds * 1000).toLocaleString(screen.language, parts);
  }
  const left = Math.round(seconds - now());
  const [unit, size] = UNITS.find(([, length]) => Math.abs(left) >= 2 * length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(screen.language).format(Math.round(left / size), unit);
}

/** Spans come outermost first. One that crosses the end of another goes on after it. */
function nest(letters, from, to, spans) {
  const [span, ...others] = spans;
  if (!span) return [letters.slice(from, to).join("")];
  const start = Math.max(span.start, from);
  const end = Math.min(span.end, to);
  // A block ends its line by itself.
  const next = BLOCKS.has(span.type) && letters[end] === "\n" ? Math.min(end + 1, to) : end;
  const inside = others.filter((other) => other.start < end);
  const after = others.filter((other) => Math.min(other.end, to) > next);
  return [
    letters.slice(from, start).join(""),
    wrap(span, nest(letters, start, end, inside), letters.slice(span.start, span.end).join("")),
    ...nest(letters, next, to, after),
  ];
}

function wrap(span, children, text) {
  switch (span.type) {
    case "url":
    case "text_link":
      return link({ url: text, ...span }, {}, children);
    case "bot_command":
      return action(() => act("say", { text }), {}, children);
    case "mention":
    case "text_mention":
      return element("span", { class: "mention" }, children);
    case "spoiler":
      return spoiler(children);
    case "code":
    case "pre":
      return copyable(span.type, children, text);
    case "blockquote":
      return element("blockquote", { dir: "auto" }, children);
    case "expandable_blockquote":
      return expandable(children);
    case "date_time":
      return time(span, children);
    default:
      return element(TAGS[span.type] ?? "span", {}, children);
  }
}

function action(perform, attributes, children) {
  const onclick = (event) => {
    event.preventDefault();
    perform();
  };
  return element("a", { ...attributes, href: "#", onclick }, children);
}

/** Not a button element, which would neither wrap with its line nor take part in the line's direction. */
function copyable(tag, children, text) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    copy(text);
  };
  return element(tag, { role: "button", tabindex: 0, onclick: () => copy(text), onkeydown }, children);
}

function spoiler(children) {
  const hidden = element("span", { inert: "" }, children);
  const reveal = () => cover.replaceWith(...hidden.childNodes);
  const cover = action(reveal, { class: "spoiler", role: "button", "aria-label": word("chat.spoiler") }, hidden);
  return cover;
}

function expandable(children) {
  const onclick = () => (toggle.ariaExpanded = String(toggle.ariaExpanded !== "true"));
  const toggle = element("button", { "aria-expanded": "false", "aria-label": word("chat.expand"), onclick }, icon("down"));
  return element("blockquote", { class: "expandable", dir: "auto" }, element("div", {}, children), toggle);
}

function time({ unix_time: seconds, date_time_format: format }, children) {
  const attributes = {
    datetime: new Date(seconds * 1000).toISOString(),
    "data-countdown": format === "r" && seconds,
    "aria-live": "off",
  };
  return element("time", attributes, format ? element("bdi", {}, formatTime(seconds, format)) : children);
}

setInterval(() => {
  for (const node of document.querySelectorAll("[data-countdown]")) {
    node.firstChild.textContent = formatTime(Number(node.dataset.countdown), "r");
  }
}, 1000);
