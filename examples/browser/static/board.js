// Draws a report from the server. It knows no rule: whatever can be clicked is a choice.
import { $, back, button, card, glide, keepFocus, make, nameOf, once, row, toast } from "./cards.js";
import { setRules } from "./help.js";
import { word } from "./words.js";

let report, send, extraButtons;
let picked = null; // the card in the player's fingers
let swapping = null; // the first column of a swap
let trade = null; // a trade that waits to be confirmed
let advised = null; // the action of a hint
let drawing = true;
let trayOpen = false;

export function show(newReport, sendAction, buttonsToAdd) {
  [report, send, extraButtons] = [newReport, sendAction, buttonsToAdd];
  [picked, swapping, trade, advised, drawing] = [onlyCard(), null, null, null, true];
  $("#hint").textContent = "";
  $("#faces").close();
  setRules(report.view.rules);
  redraw();
}

// If every choice needs the same card, it is picked already.
function onlyCard() {
  const cards = new Set(report.choices.map((choice) => choice.card));
  return cards.size === 1 ? [...cards][0] : null;
}

// Shows a hint, picks up its card, and marks where that goes.
export function advise({ action, text, win_chance }) {
  $("#hint").textContent = word("advice", text, Math.round(win_chance * 20) * 5);
  [picked, swapping, trade] = [action.card ?? action.give ?? null, action.mine ?? null, null];
  [advised, drawing] = [action, action.draw ?? true];
  redraw();
}

// A choice leaves the face and the draw open.
const isAdvised = (choice) =>
  Boolean(advised && choice) && Object.entries(choice.action).every(([key, value]) => ["face", "draw"].includes(key) || advised[key] === value);

function marked(element, isMarked) {
  element.classList.toggle("advised", isMarked);
  if (isMarked) element.ariaDescription = word("hint");
  return element;
}

async function redraw() {
  await glide(() => {
    const focused = document.activeElement.closest("#felt *");
    draw();
    if (focused) refocus(focused);
    else keepFocus();
    // Piles too tall even for the smallest cards scroll.
    $("#lanes").scrollTop = 0;
    ($("#lanes .advised") ?? $(".cover.target") ?? $("#lanes .target, #lanes .pickable"))?.scrollIntoView({ block: "nearest" });
    if (advised) $("#dock .card.advised")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    markOverflow();
  }, (element) => $(element.closest("#hand") ? "#piles" : "#far"));
  markOverflow(); // a card on its way may have been counted as out of sight
}

// The table is drawn anew each time. The focus goes to the same card, or to the same harmless button.
function refocus(old) {
  const twin = old.dataset.card ? `[data-card="${old.dataset.card}"]` : [".hint", "[aria-expanded]"].find((each) => old.matches(each));
  keepFocus(twin && $(`#felt ${twin}`), $("#felt .cover.chosen"), $("#felt .pickable[aria-pressed=true]"), $("#felt .pickable"));
}

// A phone draws no scroll bars, so the page itself says where more cards lie out of sight.
function markOverflow() {
  const below = (each) => each.scrollTop + each.clientHeight < each.scrollHeight - 4;
  $("#more").hidden = !below($("#tray"));
  $("#lanes").classList.toggle("more", below($("#lanes")));
  for (const each of document.querySelectorAll(".row")) {
    each.classList.toggle("more", each.scrollLeft + each.clientWidth < each.scrollWidth - 8);
  }
}
$("#felt").addEventListener("scroll", markOverflow, { capture: true });
onresize = markOverflow;

const then = (change) => () => {
  change();
  redraw();
};

const putDown = then(() => ([picked, swapping, trade] = [onlyCard(), null, null]));
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && (picked || swapping !== null) && !$("dialog[open]")) putDown();
});

// The choice of this type, for the picked card or for none, whose action has these fields.
function offer(type, fields) {
  const fits = ({ action }) => Object.entries(fields).every(([key, value]) => action[key] === value);
  return report.choices.find((each) => each.card === picked && each.action.type === type && fits(each));
}

const pickable = (code) => report.choices.some((choice) => choice.card === code);

function take(choice) {
  const action = choice.optional_draw ? { ...choice.action, draw: drawing } : choice.action;
  if (!choice.faces.length) return send(action);
  const faces = choice.faces.map((face) => {
    const element = Object.assign(card(face), { disabled: false, onclick: once(() => send({ ...action, face })) });
    return marked(element, isAdvised(choice) && advised.face === face);
  });
  $("#faces div").replaceChildren(...faces);
  // A phone may report a double tap as two clicks, and the second would land on a face.
  $("#faces").classList.add("opening");
  setTimeout(() => $("#faces").classList.remove("opening"), 500);
  $("#faces").showModal();
  $("#faces .advised")?.focus();
}

function liveCard(code, face) {
  const element = card(code, face);
  const aimed = offer("cancel", { target: code }) ?? offer("trade", { take: code });
  const seen = report.view.players.some((side) => side.shown.includes(code));
  if (seen) element.ariaLabel = element.title += `, ${word("seen")}`;
  element.classList.toggle("seen", seen);
  element.classList.toggle("target", Boolean(aimed));
  element.classList.toggle("pickable", pickable(code));
  marked(element, isAdvised(aimed) || (pickable(code) && code === (advised?.card ?? advised?.give)));
  const refusal = report.refusals[code];
  element.disabled = !aimed && !pickable(code) && !refusal;
  if (pickable(code)) element.ariaPressed = String(code === picked);
  if (aimed?.action.type === "trade") {
    element.ariaPressed = String(aimed === trade);
    element.onclick = then(() => (trade = aimed));
  } else if (aimed) element.onclick = once(() => take(aimed));
  else if (refusal) element.onclick = () => toast(refusal);
  else element.onclick = then(() => ([picked, trade] = [code === picked ? null : code, null]));
  return element;
}

// The button that covers a column, if the column can be clicked.
function cover(own, column) {
  const aimed = own
    ? offer("place", { column })
    : offer("destroy_column", { column }) ?? offer("swap_columns", { mine: swapping, theirs: column });
  const labelled = (kind, label, ariaLabel, onclick) =>
    Object.assign(button(`cover ${kind}`, make("span", "", word(label)), onclick), { ariaLabel });
  if (aimed) {
    const label = aimed.optional_draw ? "stack" : aimed.action.type;
    return marked(labelled("target", label, aimed.text, () => take(aimed)), isAdvised(aimed));
  }
  if (own && offer("swap_columns", { mine: column })) {
    const kind = swapping === column ? "chosen" : "target";
    return labelled(kind, "swap_columns", `${word("swap_columns")} ${column + 1}`, then(() => (swapping = column)));
  }
  const refusal = own && report.refusals[`${picked} ${column}`];
  if (refusal) return labelled("", "", refusal, () => toast(refusal));
}

function column(player, index) {
  const { view } = report;
  const { cards, shield_until } = view.players[player].columns[index];
  const element = make(
    "div", `column ${player === (view.viewer ?? 0) ? "near" : "far"}`,
    make("small", "", cards.length > 0 && report.columns[player][index]),
    make("div", "pile", ...cards.map((placed) => liveCard(placed.card, placed.face))),
    cover(player === view.viewer, index),
  );
  element.classList.toggle("leads", view.lanes[index].leader === player);
  element.classList.toggle("shielded", shield_until !== null);
  return element;
}

function verdict(index, side) {
  const element = make("p", `verdict ${side}`, report.captions[index]);
  return Object.assign(element, { role: "img", ariaLabel: report.lanes[index], title: report.lanes[index] });
}

const trading = () => report.choices.some(({ action }) => action.type === "trade");

// When a game is looked back on, `hands` lays the known hands open.
function otherHand(player) {
  const { shown, hand_size } = report.view.players[player];
  const acts = report.view.to_act === player && !report.result && !report.awaits_friend;
  const name = make("strong", acts ? "name acts" : "name", make("bdi", "", nameOf(report, player)));
  const open = report.hands?.[player] ?? (trading() ? [] : shown); // a trade's cards are in the tray
  return [
    make("div", "who", name, make("b", "count", String(hand_size))),
    row([...Array.from({ length: hand_size - open.length }, back), ...open.map((code) => liveCard(code))]),
  ];
}

function heldCards({ play, answers, card: effectCard, held = [] }) {
  if (play) return [liveCard(play.card, play.face ?? play.card), ...answers.map((each) => liveCard(each))];
  return (effectCard ? [effectCard] : held).map((each) => liveCard(each));
}

function choiceButton(choice) {
  const element = button(`${choice.action.type} ${picked ? "primary" : ""}`, choice.text, () => take(choice));
  const cost = word(choice.action.effect);
  if (cost) element.append(make("span", "cost", ` ${cost}`));
  return marked(element, isAdvised(choice));
}

// What the die can do, while the picked card may roll it.
function outcomes() {
  if (!offer("play_effect", { effect: "roll" })) return [];
  const { draws_left = 5, deck_size, discard } = report.view;
  const coming = Math.min(5, draws_left, deck_size + discard.length);
  return [1, 2, 3, 4, 5, 6].map((die) => make("li", "", make("b", "", String(die)), word(`die${die}`, coming)));
}

function buttons() {
  if (trade) {
    const [give, get] = [trade.action.give, trade.action.take].map((code) => card(code).firstChild.textContent);
    return [
      button("trade primary", word("confirmTrade", give, get), () => take(trade)),
      button("quiet", word("back"), then(() => (trade = null))),
    ];
  }
  const onTable = ["place", "trade", "destroy_column", "swap_columns"];
  const offered = report.choices.filter((choice) => choice.card === picked);
  if (offered.filter(({ action }) => action.type === "cancel").length > 1) onTable.push("cancel");
  const elements = offered.filter(({ action }) => !onTable.includes(action.type)).map(choiceButton);
  if (offered.some((choice) => choice.optional_draw) && report.view.draws_left !== 0) {
    const box = Object.assign(make("input", ""), { type: "checkbox", checked: drawing });
    box.onchange = () => (drawing = box.checked);
    elements.push(make("label", "", box, word("draw")));
  }
  if (picked !== onlyCard()) return [...elements, button("quiet", word("back"), putDown)];
  return [...elements, ...extraButtons()];
}

// What the marks on the cards mean, while there are any.
function legend() {
  const target = $("#felt .card.target") && make("span", "red", word(trading() ? "tradeKey" : "cancelKey"));
  const seen = [...document.querySelectorAll(".seen")].some((each) => each.offsetParent);
  return [target, seen && make("span", "blue", word("seenKey"))].filter(Boolean);
}

function draw() {
  const { view } = report;
  const near = view.viewer ?? 0;
  const far = 1 - near;
  const side = (leader) => (leader === near ? "near" : leader === far ? "far" : "");
  const draws = view.draws_left === undefined ? "" : ` · ${word("drawsLeft", view.draws_left)}`;
  $("#turn").textContent = word("turn", view.turn) + draws;
  $("#far").replaceChildren(...otherHand(far));

  const lanes = [0, 1, 2];
  const tallest = view.players.map(({ columns }) => Math.max(1, ...columns.map(({ cards }) => cards.length)));
  $("#lanes").style.setProperty("--tall", tallest[0] + tallest[1]);
  $("#lanes").replaceChildren(
    ...lanes.map((index) => column(far, index)),
    ...lanes.map((index) => verdict(index, side(view.lanes[index].leader))),
    ...lanes.map((index) => column(near, index)),
  );

  const open = !trading() && (trayOpen || view.discard.some(pickable));
  const deck = make("span", "stock", back(), make("small", "", `${word("deck")} ${view.deck_size}`));
  const toggle = button("", `${word("discard")} ${view.discard.length}`, then(() => (trayOpen = !trayOpen)));
  toggle.ariaExpanded = String(open);
  const newest = open ? [] : view.discard.slice(-1).map((code) => card(code));
  $("#piles").replaceChildren(deck, make("span", "stock", make("span", "pile", ...newest), toggle));
  $("#held").replaceChildren(...heldCards(view.phase));
  const inTray = trading() ? view.players[far].shown : open ? view.discard : [];
  $("#tray").replaceChildren(...inTray.map((code) => liveCard(code)));
  $("#felt").classList.toggle("trading", trading());

  $("#prompt").textContent = report.prompt;
  $("#dock").className = report.result ? `over ${side(report.result.winner)}` : side(report.about_to_win);
  $("#dock").classList.toggle("picked", Boolean(picked) && report.choices.some((choice) => choice.card !== picked));
  // The prompt warns of defeat. This shorter warning stands in wherever the prompt is out of sight.
  const threat = report.about_to_win === far ? word("threat", nameOf(report, far)) : "";
  for (const each of document.querySelectorAll(".threat")) each.textContent = threat;
  $("#outcomes").replaceChildren(...outcomes());
  $("#buttons").replaceChildren(...buttons());
  const hand = view.viewer === null ? otherHand(near) : [row(view.hand.map((code) => liveCard(code)))];
  const scrolled = $("#hand .row")?.scrollLeft;
  $("#hand").replaceChildren(...hand);
  $("#hand .row").scrollLeft = scrolled;
  $("#legend").replaceChildren(...legend());
}
