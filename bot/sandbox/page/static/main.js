// Starts the page, and draws its frame: the words, the title and the welcome.

import { suggest } from "./composer.js";
import { byId, element, icon, redraw } from "./dom.js";
import { drawMessages } from "./messages.js";
import { act, connect, on, screen, word } from "./session.js";
import { drawSidebar } from "./sidebar.js";

function drawWords() {
  Object.assign(document.documentElement, { lang: screen.language, dir: screen.direction });
  for (const node of document.querySelectorAll("[data-text]")) {
    redraw(node, null, () => [word(node.dataset.text)]);
  }
  for (const link of document.querySelectorAll("#panel footer a")) link.search = `lang=${screen.language}`;
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = word(node.dataset.label);
    if (node.dataset.icon) node.title = node.ariaLabel;
    if (node.dataset.placeholder) node.placeholder = word(node.dataset.placeholder);
  }
}

function drawFrame() {
  const chat = screen.chats.find(({ name }) => name === screen.chat);
  const unread = screen.chats.reduce((sum, each) => sum + each.unread, 0);
  document.title = `${unread ? `(${unread}) ` : ""}${screen.me.name} · Dicedon`;
  byId("title").textContent = chat.title;
  byId("subtitle").textContent = chat.subtitle;
  byId("writing-as").textContent = screen.writingAs;
  byId("description").textContent = screen.description || word("chat.welcome.text");
  byId("composer").hidden = screen.mustStart;
  byId("start").hidden = !screen.mustStart;
  byId("suggestions").hidden = screen.mustStart;
  redraw(byId("suggestions"), screen.suggestions, () => screen.suggestions.map(suggestion));
}

function suggestion({ text, hint }) {
  const parts = [element("code", { dir: "ltr" }, text), element("span", {}, hint)];
  return element("button", { onclick: () => suggest(text) }, parts);
}

for (const node of document.querySelectorAll("[data-icon]")) node.append(icon(node.dataset.icon));
byId("start").addEventListener("click", () => act("say", { text: "/start" }));

on("screen", () => {
  document.body.hidden = false;
  byId("offline").hidden = true;
  drawWords();
  drawFrame();
  drawSidebar();
  drawMessages();
});
on("offline", () => (byId("offline").hidden = false));
connect();
