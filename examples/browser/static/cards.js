// Elements, cards, and their movement. Text only ever enters the page as text nodes.
import { word } from "./words.js";

const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

export const $ = (selector) => document.querySelector(selector);

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
}

let toastTimer;

export function toast(...content) {
  $("#toast").replaceChildren(...content);
  $("#toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 4000 + 20 * $("#toast").textContent.length);
}

// The second half of a double click would land on whatever has taken the first one's place.
export const once = (act) => (event) => event.detail < 2 && act();

export const button = (className, label, act) => Object.assign(make("button", className, label), { type: "button", onclick: once(act) });

export const link = (className, label, href) => Object.assign(make("a", `button ${className}`, label), { href });

export function nameOf({ names, view }, player) {
  if (view.viewer === null) return names[player] ?? word("player", "AB"[player]);
  return names[player] ?? word(player === view.viewer ? "you" : "yourOpponent");
}

export function card(code, face = code) {
  const joker = code.startsWith("JK");
  const suit = face.at(-1);
  const rank = suit in SUITS ? face.slice(0, -1) : "";
  const element = make(
    "button", `card ${suit in SUITS ? suit : ""} ${joker ? "joker" : ""}`,
    make("span", "index", rank ? rank + SUITS[suit] : `★${code[2]}`),
    make("span", "pip", joker ? "★" : SUITS[suit]),
  );
  const names = [joker && `${word("joker")} ${code[2]}`, rank && `${rank} ${word(suit)}`];
  element.ariaLabel = element.title = names.filter(Boolean).join(" = ");
  element.dataset.card = code;
  return Object.assign(element, { type: "button", disabled: true }); // or it would be its form's default button
}

export const back = () => make("span", "card back");

// One row of cards, which overlap as much as they must.
export function row(cards) {
  const element = make("div", "row", ...cards);
  element.style.setProperty("--cards", cards.length);
  return element;
}

const usable = (element) => element !== document.body && !element.disabled && element.getClientRects().length > 0;

// When the focused element has gone, the first usable candidate takes the focus, or else the dock.
// That is never a button that plays, so a key that is pressed twice makes no second move.
export function keepFocus(...candidates) {
  if (!usable(document.activeElement)) [...candidates, $("#dock")].find((each) => each && usable(each))?.focus({ preventScroll: true });
}

// Redraw the table, and let each card glide from where it was, or from `origin(element)`.
// Gives a promise that all have arrived.
export function glide(redraw, origin) {
  const cards = () => [...document.querySelectorAll("#felt [data-card]")];
  const before = new Map(cards().map((each) => [each.dataset.card, each.getBoundingClientRect()]));
  redraw();
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const each of cards()) {
    const from = before.get(each.dataset.card) ?? origin(each).getBoundingClientRect();
    const to = each.getBoundingClientRect();
    const translate = `${from.x - to.x}px ${from.y - to.y}px`;
    if (!still && translate !== "0px 0px") {
      each.animate({ translate: [translate, "0 0"] }, { duration: 300, easing: "ease-out" });
    }
  }
  return Promise.allSettled(cards().flatMap((each) => each.getAnimations()).map(({ finished }) => finished));
}
