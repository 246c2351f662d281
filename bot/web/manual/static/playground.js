// Rolls as you type. The server writes the HTML, with the typed text escaped.
// The notation lives after the # in the address, which a browser sends to no server.

const FIRST_ROLL = "4d6kh3";
const TYPING_MS = 150;
const SETTLING_MS = 300;
const RETRY_MS = 2000;
const TOO_MANY_REQUESTS = 429;

const MARK = "\u200e";
// Where digits and signs follow Persian letters or Arabic digits, which would pull them right to left.
const NEEDS_MARK = /(?<=(?=\p{L})\p{sc=Arabic})(?= *[^ \p{L}\p{M}\u200c،])|(?<=[٠-٩؛])(?=[^٠-٩٫])/gu;
const LOST_IN_A_CHAT = /[*_~'()]|\W$/g;

const field = document.querySelector("#notation");
const rolls = document.querySelector("#rolls");
const odds = document.querySelector("#odds");
const offline = document.querySelector("#offline").innerHTML;

const unmarked = (text) => text.replaceAll(MARK, "");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A part of the page that the server fills. It shows only the latest text's answer, and asks one at a time. */
class Pane {
  #latest = null;
  #inFlight = null;

  constructor(element, path) {
    this.element = element;
    this.address = `playground/${path}?lang=${document.documentElement.lang}`;
  }

  /** Resolves to whether the answer is now on show. */
  async show(text, delay) {
    const turn = (this.#latest = Symbol());
    this.element.ariaBusy = true;
    await Promise.all([pause(delay), this.#inFlight]);
    if (turn !== this.#latest) return false;
    const { status, html } = await (this.#inFlight = this.#ask(text));
    if (turn !== this.#latest) return false;
    this.element.innerHTML = html;
    this.element.ariaBusy = false;
    return status === TOO_MANY_REQUESTS ? this.show(text, RETRY_MS) : status === 200;
  }

  clear() {
    this.#latest = null;
    this.element.replaceChildren();
    this.element.ariaBusy = false;
  }

  async #ask(text) {
    try {
      const response = await fetch(this.address, { method: "POST", body: text });
      const ours = response.ok || response.status === TOO_MANY_REQUESTS;
      return { status: response.status, html: ours ? await response.text() : offline };
    } catch {
      return { html: offline };
    }
  }
}

const rollPane = new Pane(rolls, "roll");
const oddsPane = new Pane(odds, "odds");
let charted = null;

async function roll(delay = 0) {
  field.rows = field.value.split("\n").length;
  if (!(await rollPane.show(unmarked(field.value), delay))) return;
  const cards = [...rolls.querySelectorAll(".roll")];
  field.ariaInvalid = cards.length === 0;
  if (cards.length) {
    await chart(cards.find((card) => card.dataset.notation === charted) ?? cards[0], delay && SETTLING_MS);
  } else {
    charted = null;
    oddsPane.clear();
  }
}

async function chart(card, delay = 0) {
  for (const button of rolls.querySelectorAll("button")) button.ariaPressed = card.contains(button);
  const { notation } = card.dataset;
  if (notation !== charted || !odds.querySelector(".chart")) {
    charted = notation;
    await oddsPane.show(notation, delay);
  }
  markTotals();
}

function markTotals() {
  const card = rolls.querySelector(".roll:has([aria-pressed=true]), .roll:only-child");
  const totals = card?.dataset.totals.split(" ").map(Number) ?? [];
  for (const { classList, dataset } of odds.querySelectorAll(".column")) {
    classList.toggle("rolled", totals.some((total) => dataset.low <= total && total <= dataset.high));
  }
}

function readAddress() {
  const written = location.href.includes("#") ? location.hash.slice(1) : FIRST_ROLL;
  // Unlike decodeURIComponent, this forgives the bare per cent sign of d%.
  const text = new URLSearchParams(`=${written.replace(/[+&]/g, encodeURIComponent)}`).get("");
  field.value = text.slice(0, field.maxLength);
  keepTypedOrder();
  if (location.hash) writeAddress();
  roll();
}

/** Puts invisible marks into the field, so that ۲د۶+۳ does not show as "23+6". */
function keepTypedOrder() {
  const marked = (text) => unmarked(text).replace(NEEDS_MARK, MARK);
  if (marked(field.value) === field.value) return;
  const caret = marked(field.value.slice(0, field.selectionEnd)).length;
  field.value = marked(field.value);
  field.setSelectionRange(caret, caret);
}

/** Signs stay readable, but for those that a chat takes for formatting, or for the sentence's own at the end. */
function writeAddress() {
  const encoded = encodeURIComponent(unmarked(field.value).toWellFormed() || " ")
    .replace(/%(2B|3D|2C|3B|2F)/g, decodeURIComponent)
    .replace(LOST_IN_A_CHAT, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  history.replaceState(null, "", `#${encoded}`);
}

field.addEventListener("compositionend", keepTypedOrder);
field.addEventListener("input", ({ isComposing }) => {
  // Changing the text would end a word that the keyboard is still putting together.
  if (!isComposing) keepTypedOrder();
  roll(TYPING_MS);
  writeAddress();
});
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  roll();
});
document.querySelector("#again").addEventListener("click", () => roll());
rolls.addEventListener("click", ({ target }) => {
  if (target.matches("button")) chart(target.closest(".roll"));
});
addEventListener("hashchange", () => {
  readAddress();
  scrollTo(0, 0);
});

readAddress();
// On a phone, the keyboard would cover the dice.
if (matchMedia("(pointer: fine)").matches) field.focus();
