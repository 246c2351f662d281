// The open chat's messages. Only what has changed is drawn again, so focus and scrolling stay put.

import { quotation, replyTo } from "./composer.js";
import { avatar, byId, element, hue, icon, redraw } from "./dom.js";
import { formatted, formatTime } from "./formatting.js";
import { keyboardRows } from "./keyboard.js";
import { on, screen, word } from "./session.js";

const NEAR_END_PX = 80;
const log = byId("log");
const scroller = byId("scroller");
const nodes = new Map();
let following = true;

export function drawMessages() {
  const keys = new Set(screen.messages.map(({ key }) => key));
  for (const [key, node] of nodes) {
    if (keys.has(key)) continue;
    node.remove();
    nodes.delete(key);
  }
  let previous;
  for (const message of screen.messages) {
    if (!nodes.has(message.key)) add(message, nodes.get(previous?.key));
    update(nodes.get(message.key), message, previous);
    previous = message;
  }
  keepPlace();
}

function add(message, previousNode) {
  const node = message.notice ? element("p", { class: "notice" }) : frame(message);
  nodes.set(message.key, node);
  log.insertBefore(node, previousNode ? previousNode.nextSibling : log.firstChild);
  following ||= Boolean(message.mine);
}

function frame({ key, sender, mine }) {
  const onclick = () => replyTo(screen.messages.find((message) => message.key === key));
  const reply = { class: "round reply mirrored", "data-label": "chat.reply", "aria-label": word("chat.reply"), onclick };
  return element(
    "article",
    { class: `${mine ? "mine" : ""} ${hue(sender)}`, "aria-label": sender.name },
    !mine && screen.chat === "group" && avatar(sender),
    element("div", { class: "stack" }, element("div", { class: "bubble" }), element("div", { class: "keyboard" })),
    element("button", reply, icon("reply")),
  );
}

function update(node, message, previous) {
  if (message.notice) return redraw(node, message, () => [message.notice]);
  const { keyboard, ...content } = message;
  node.classList.toggle("continued", previous?.sender?.id === message.sender.id);
  node.classList.toggle("ephemeral", Boolean(message.ephemeral));
  node.classList.toggle("mentions-me", Boolean(message.mentionsMe));
  redraw(node.querySelector(".bubble"), content, () => bubble(message));
  redraw(node.querySelector(".keyboard"), keyboard, () => keyboardRows(message));
}

function bubble({ sender, mine, via, ephemeral, reply, photo, voiceSeconds, text, spans, edited, date }) {
  return [
    !mine && screen.chat === "group" && element("div", { class: "sender" }, element("bdi", {}, sender.name)),
    via && element("small", { class: "remark" }, via),
    ephemeral && element("small", { class: "remark" }, icon("eye"), word("chat.ephemeral")),
    reply && element("button", { class: "quoted", onclick: () => reveal(reply.key) }, quotation(reply)),
    photo && picture(photo),
    element(
      "div",
      { class: text.includes("\n") ? "body tall" : "body", dir: text ? "auto" : null },
      voiceSeconds && voiceNote(voiceSeconds),
      text && element("div", { class: "text" }, formatted(text, spans)),
      stamp(date, edited),
    ),
  ];
}

function stamp(date, edited) {
  const parts = [edited && word("chat.edited"), formatTime(date, "t")].filter(Boolean);
  return element("footer", {}, element("span", { dir: screen.direction }, parts.join(" ")));
}

function picture({ id, width, height }) {
  const src = `/chat/photos/${id}`;
  return element("a", { href: src, target: "_blank" }, element("img", { src, width, height, alt: word("chat.picture") }));
}

function voiceNote(seconds) {
  const length = seconds.toLocaleString(screen.language, { style: "unit", unit: "second" });
  return element(
    "div",
    { class: "voice" },
    element("span", { class: "round filled" }, icon("voice")),
    element("span", { class: "lines" }, element("b", {}, word("chat.voice")), element("small", {}, length)),
  );
}

function reveal(key) {
  nodes.get(key)?.scrollIntoView({ block: "center" });
  nodes.get(key)?.animate({ opacity: [0.3, 1] }, 900);
}

function keepPlace() {
  if (following) scroller.scrollTop = nodes.size ? scroller.scrollHeight : 0;
}

scroller.addEventListener("scroll", () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  byId("latest").hidden = following;
});
byId("latest").addEventListener("click", () => (scroller.scrollTop = scroller.scrollHeight));
new ResizeObserver(keepPlace).observe(scroller);

on("moved", () => {
  log.replaceChildren();
  nodes.clear();
  following = true;
  byId("latest").hidden = true;
});
