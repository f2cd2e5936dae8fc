// Draws a report from the server. It knows no rule: whatever can be clicked is a choice.
import { $, back, button, card, glide, make, row, toast } from "./cards.js";
import { word } from "./words.js";

let report, send;
let picked = null; // the card in the player's fingers
let swapping = null; // the first column of a swap
let drawing = true;
let trayOpen = false;

export function show(newReport, sendAction) {
  [report, send] = [newReport, sendAction];
  const cards = new Set(report.choices.map((choice) => choice.card));
  picked = cards.size === 1 ? [...cards][0] : null;
  [swapping, drawing] = [null, true];
  $("#faces").close();
  redraw();
}

function redraw() {
  glide(draw, (element) => $(element.closest("#hand") ? "#piles" : "#far"));
  // Piles too tall even for the smallest cards scroll.
  $("#lanes").scrollTop = 0;
  ($(".cover.target") ?? $("#lanes .target, #lanes .pickable"))?.scrollIntoView({ block: "nearest" });
}

const then = (change) => () => {
  change();
  redraw();
};

// The choice of this type, for the picked card or for none, whose action has these fields.
function offer(type, fields) {
  const fits = ({ action }) => Object.entries(fields).every(([key, value]) => action[key] === value);
  return report.choices.find((each) => each.card === picked && each.action.type === type && fits(each));
}

const pickable = (code) => report.choices.some((choice) => choice.card === code);

function take(choice) {
  const action = choice.optional_draw ? { ...choice.action, draw: drawing } : choice.action;
  if (!choice.faces.length) return send(action);
  const faces = choice.faces.map((face) =>
    Object.assign(card(face), { disabled: false, onclick: () => send({ ...action, face }) }));
  $("#faces div").replaceChildren(...faces);
  $("#faces").showModal();
}

function liveCard(code, face) {
  const element = card(code, face);
  const aimed = offer("cancel", { target: code }) ?? offer("trade", { take: code });
  const seen = report.view.players.some((side) => side.shown.includes(code));
  if (seen) element.ariaLabel = element.title += `, ${word("seen")}`;
  element.classList.toggle("seen", seen);
  element.classList.toggle("target", Boolean(aimed));
  element.classList.toggle("pickable", pickable(code));
  const refusal = report.refusals[code];
  element.disabled = !aimed && !pickable(code) && !refusal;
  if (pickable(code)) element.ariaPressed = String(code === picked);
  if (aimed) element.onclick = () => take(aimed);
  else if (refusal) element.onclick = () => toast(refusal);
  else element.onclick = then(() => (picked = code === picked ? null : code));
  return element;
}

// The button that covers a column, if the column can be clicked.
function cover(own, column) {
  const aimed = own
    ? offer("place", { column })
    : offer("destroy_column", { column }) ?? offer("swap_columns", { mine: swapping, theirs: column });
  const labelled = (kind, label, ariaLabel, onclick) =>
    Object.assign(button(`cover ${kind}`, make("span", "", word(label)), onclick), { ariaLabel });
  if (aimed) return labelled("target", aimed.optional_draw ? "stack" : aimed.action.type, aimed.text, () => take(aimed));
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

function nameOf(player) {
  return report.names[player] ?? (report.view.viewer === null ? `${word("player")} ${player}` : word("yourOpponent"));
}

function verdict(index, side) {
  const element = make("p", `verdict ${side}`, report.captions[index]);
  return Object.assign(element, { role: "img", ariaLabel: report.lanes[index], title: report.lanes[index] });
}

function otherHand(player) {
  const { shown, hand_size } = report.view.players[player];
  const acts = report.view.to_act === player && !report.result;
  const name = make("strong", acts ? "name acts" : "name", make("bdi", "", nameOf(player)));
  return [
    make("div", "who", name, make("b", "count", String(hand_size))),
    row([...Array.from({ length: hand_size - shown.length }, back), ...shown.map((code) => liveCard(code))]),
  ];
}

function heldCards({ play, answers, card: effectCard }) {
  if (play) return [liveCard(play.card, play.face ?? play.card), ...answers.map((each) => liveCard(each))];
  return effectCard ? [liveCard(effectCard)] : [];
}

function buttons() {
  if (report.result) {
    const link = (kind, key, href) => Object.assign(make("a", `button ${kind}`, word(key)), { href });
    return [link("", "download", `api/seats/${location.hash.slice(1)}/log`), link("primary", "again", "./")];
  }
  const onTable = ["place", "trade", "destroy_column", "swap_columns"];
  const offered = report.choices.filter((choice) => choice.card === picked);
  if (offered.filter(({ action }) => action.type === "cancel").length > 1) onTable.push("cancel");
  const elements = offered.filter(({ action }) => !onTable.includes(action.type)).map((choice) =>
    button(`${choice.action.type} ${picked ? "primary" : ""}`, choice.text, () => take(choice)));
  if (offered.some((choice) => choice.optional_draw)) {
    const box = Object.assign(make("input", ""), { type: "checkbox", checked: drawing });
    box.onchange = () => (drawing = box.checked);
    elements.push(make("label", "", box, word("draw")));
  }
  if (picked && pickable(null)) elements.push(button("quiet", word("back"), then(() => (picked = null))));
  return elements;
}

function draw() {
  const { view } = report;
  const near = view.viewer ?? 0;
  const far = 1 - near;
  const side = (leader) => (leader === near ? "near" : leader === far ? "far" : "");
  $("#far").replaceChildren(...otherHand(far));

  const lanes = [0, 1, 2];
  const tallest = view.players.map(({ columns }) => Math.max(1, ...columns.map(({ cards }) => cards.length)));
  $("#lanes").style.setProperty("--tall", tallest[0] + tallest[1]);
  $("#lanes").replaceChildren(
    ...lanes.map((index) => column(far, index)),
    ...lanes.map((index) => verdict(index, side(view.lanes[index].leader))),
    ...lanes.map((index) => column(near, index)),
  );

  const open = trayOpen || view.discard.some(pickable);
  const deck = make("span", "stock", back(), make("small", "", `${word("deck")} ${view.deck_size}`));
  const toggle = button("", `${word("discard")} ${view.discard.length}`, then(() => (trayOpen = !trayOpen)));
  toggle.ariaExpanded = String(open);
  const newest = open ? [] : view.discard.slice(-1).map((code) => card(code));
  $("#piles").replaceChildren(deck, make("span", "stock", make("span", "pile", ...newest), toggle));
  $("#held").replaceChildren(...heldCards(view.phase));
  $("#tray").replaceChildren(...(open ? view.discard.map((code) => liveCard(code)) : []));

  $("#prompt").textContent = report.prompt;
  $("#dock").className = report.result ? `over ${side(report.result.winner)}` : side(view.leader);
  $("#buttons").replaceChildren(...buttons());
  const hand = view.viewer === null ? otherHand(near) : [row(view.hand.map((code) => liveCard(code)))];
  const scrolled = $("#hand .row")?.scrollLeft;
  $("#hand").replaceChildren(...hand);
  $("#hand .row").scrollLeft = scrolled;
}
