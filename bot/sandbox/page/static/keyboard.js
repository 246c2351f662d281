// The buttons under a message.

import { suggest } from "./composer.js";
import { element } from "./dom.js";
import { link } from "./formatting.js";
import { copy, toast } from "./notices.js";
import { act, on, screen, word } from "./session.js";

const ANSWER_MS = 10_000;
const waiting = [];

export function keyboardRows({ key, keyboard }) {
  return keyboard.map((row) => element("div", { dir: "ltr" }, row.map((button) => keyButton(key, button))));
}

function keyButton(message, button) {
  const attributes = { class: `key ${button.style ?? ""}`, dir: "auto" };
  if (button.url) return link(button, attributes, button.text);
  const onclick = ({ currentTarget }) => use(message, button, currentTarget);
  return element("button", { ...attributes, disabled: "disabled" in button && "", onclick }, button.text);
}

function use(message, button, node) {
  const query = button.switch_inline_query_current_chat ?? button.switch_inline_query;
  if (query !== undefined) suggest(`@${screen.botUsername} ${query}`);
  else if (button.copy_text) copy(button.copy_text.text);
  else press(message, button.callback_data, node);
}

function press(message, data, node) {
  if (!act("press", { message, data })) return;
  node.ariaBusy = "true";
  const giveUp = () => {
    settle({ message, data });
    toast(word("chat.no_answer"));
  };
  waiting.push({ message, data, node, timer: setTimeout(giveUp, ANSWER_MS) });
}

function settle({ message, data }) {
  const index = waiting.findIndex((each) => each.message === message && each.data === data);
  if (index < 0) return;
  const [{ node, timer }] = waiting.splice(index, 1);
  node.ariaBusy = null;
  clearTimeout(timer);
}

on("answer", settle);
