// Toasts and alerts.

import { byId } from "./dom.js";
import { on, word } from "./session.js";

const TOAST_MS = 4000;
let fading;

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

export function copy(text) {
  navigator.clipboard.writeText(text).then(
    () => toast(word("chat.copied")),
    () => toast(word("chat.refused")),
  );
}

function showAlert(text) {
  byId("alert-text").textContent = text;
  byId("alert").showModal();
}

on("answer", ({ text, alert }) => text && (alert ? showAlert : toast)(text));
on("refused", () => toast(word("chat.refused")));
