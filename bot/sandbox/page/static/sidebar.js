// The chats and the people: whom this tab plays, and where.

import { avatar, byId, element, icon, redraw } from "./dom.js";
import { act, addressOf, screen, word } from "./session.js";

export function drawSidebar() {
  const { chats, chat, people, me, languages } = screen;
  const waiting = people.some((person) => person.unread && person.id !== me.id);
  redraw(byId("chats"), [chats, chat], () => chats.map(chatRow));
  redraw(byId("people"), [people, me, chat], () => people.map(personRow));
  redraw(byId("me"), [me, waiting], () => [avatar(me), waiting && element("span", { class: "dot" })]);
  redraw(byId("language"), me, () =>
    Object.entries(languages).map(([code, name]) => new Option(name, code, false, code === screen.language)),
  );
}

function chatRow({ name, title, preview, unread }) {
  const picture = name === "group" ? element("span", { class: "avatar" }, icon("group")) : avatar({ isBot: true });
  return row({ picture, title, detail: preview, unread, current: name === screen.chat }, screen.me.id, name);
}

function personRow(person) {
  const { id, name, language, unread } = person;
  const look = { picture: avatar(person), title: name, detail: screen.languages[language], unread };
  const label = `${word("chat.new_tab")}: ${name}`;
  const link = { class: "round mirrored", href: addressOf(id, "group"), target: "_blank", title: label };
  return element(
    "li",
    {},
    row({ ...look, current: id === screen.me.id }, id, screen.chat),
    element("a", link, icon("new-tab")),
  );
}

function row({ picture, title, detail, unread, current }, person, chat) {
  const onclick = () => {
    act("open", { person, chat });
    byId("panel").hidePopover();
  };
  return element(
    "button",
    { class: "row", "aria-current": current && "true", onclick },
    picture,
    element("span", { class: "lines" }, element("b", { dir: "auto" }, title), element("small", { dir: "auto" }, detail)),
    unread > 0 && element("span", { class: "badge" }, unread.toLocaleString(screen.language)),
  );
}

byId("language").addEventListener("change", ({ target }) => act("language", { language: target.value }));
byId("add-person").addEventListener("submit", (event) => {
  event.preventDefault();
  if (act("add", { name: byId("new-name").value })) event.target.reset();
});
