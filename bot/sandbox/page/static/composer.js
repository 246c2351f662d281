// Writing: the draft, replies, the command menu and inline queries.

import { byId, element } from "./dom.js";
import { toast } from "./notices.js";
import * as picker from "./picker.js";
import { act, on, screen, word } from "./session.js";

const TYPING_PAUSE_MS = 200;
const MAX_INLINE_QUERY = 256;
const draft = byId("draft");
let repliedKey;
let typingPause;

/** Sends a command at once, but leaves an inline query in the draft for its results to be seen. */
export function suggest(text) {
  if (inlineQuery(text) === undefined) return act("say", { text });
  write(text);
  draft.focus();
}

export function replyTo(message) {
  repliedKey = message?.key;
  byId("replying").hidden = !message;
  if (!message) return;
  byId("replied").replaceChildren(...quotation({ name: message.sender.name, text: message.excerpt }));
  draft.focus();
}

export function quotation({ name, text }) {
  return [element("b", { dir: "auto" }, name), element("small", { dir: "auto" }, text)];
}

function write(text) {
  draft.value = text;
  react();
}

function send(text) {
  if (!text.trim()) return;
  if (Array.from(text).length > screen.maxText) return toast(word("chat.too_long"));
  finish(act("say", { text, replyTo: repliedKey }));
}

function finish(sent) {
  if (!sent) return;
  write("");
  replyTo(undefined);
}

function inlineQuery(text) {
  const prefix = `@${screen.botUsername} `.toLowerCase();
  if (!text.toLowerCase().startsWith(prefix)) return undefined;
  return Array.from(text.slice(prefix.length)).slice(0, MAX_INLINE_QUERY).join("");
}

function react() {
  const query = inlineQuery(draft.value);
  draft.dir = draft.value ? "auto" : "";
  clearTimeout(typingPause);
  if (query !== undefined) {
    picker.freeze();
    typingPause = setTimeout(() => act("inline", { query }), TYPING_PAUSE_MS);
  } else if (/^\/\w*$/.test(draft.value)) offerCommands(draft.value.slice(1).toLowerCase());
  else if (/^@\w*$/.test(draft.value)) offerBot();
  else picker.close();
}

function offerCommands(start) {
  const options = screen.commands
    .filter(({ command }) => command.startsWith(start))
    .map(({ command, description }) => ({ title: `/${command}`, description, choose: () => send(`/${command}`) }));
  picker.offer(word("chat.commands"), options);
}

function offerBot() {
  const title = `@${screen.botUsername}`;
  const matches = title.toLowerCase().startsWith(draft.value.toLowerCase());
  picker.offer(word("chat.inline.results"), matches ? [{ title, choose: () => write(`${title} `) }] : [], 0);
}

function offerResults({ id, query, results, button }) {
  if (query !== inlineQuery(draft.value)) return;
  const options = results.map((result, index) => ({
    ...result,
    choose: () => finish(act("choose", { query: id, index })),
  }));
  if (button) options.push({ title: button.label, choose: () => finish(act("follow", { url: button.url })) });
  if (!options.length) toast(word("chat.inline.empty"));
  picker.offer(word("chat.inline.results"), options, 0);
}

function submit() {
  if (picker.activeOption()) picker.activeOption().choose();
  else if (inlineQuery(draft.value) === undefined) send(draft.value);
  else react();
}

function keyAction({ key, shiftKey, isComposing }) {
  if (isComposing || shiftKey) return undefined;
  if (key === "Enter") return submit;
  if (key === "Escape") return picker.isOpen() ? picker.close : () => replyTo(undefined);
  if (picker.isOpen() && key === "ArrowDown") return () => picker.move(1);
  if (picker.isOpen() && key === "ArrowUp") return () => picker.move(-1);
  const title = picker.activeOption()?.title;
  return key === "Tab" && title?.startsWith(draft.value) ? () => write(`${title} `) : undefined;
}

draft.addEventListener("input", react);
draft.addEventListener("keydown", (event) => {
  const action = keyAction(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
byId("menu").addEventListener("click", () => {
  if (picker.isOpen()) picker.close();
  else offerCommands("");
  draft.focus();
});
byId("voice").addEventListener("click", () => act("voice"));
byId("cancel-reply").addEventListener("click", () => replyTo(undefined));
byId("scroller").addEventListener("pointerdown", picker.close);

on("inline", offerResults);
on("moved", () => {
  replyTo(undefined);
  react();
});
