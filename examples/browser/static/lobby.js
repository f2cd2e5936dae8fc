// The first screen: a new game or an invitation, one's own games, and a saved log.
import { act, explain, insist } from "./api.js";
import { $, button, card, link, make, toast } from "./cards.js";
import { inForce, offered, setRules } from "./help.js";
import { openLookBack } from "./lookback.js";
import { followMyGames } from "./mygames.js";
import { goTo, joiningSecret, makeJoiningSecret, savedSeats, saveSeat } from "./seats.js";
import { recall, remember } from "./storage.js";
import { duration, word } from "./words.js";

const MOVE_SECONDS = [120, 600, 3600, 86_400, 3 * 86_400, 7 * 86_400];
const SUGGESTED = { max_draws: 3, starting_hand: 6, turn_draws: 2, hand_limit: 7 };

const fields = $("#lobby").elements;
let rules = {}; // the switches that are not at their defaults

export function openLobby(invite) {
  const own = invite && savedSeats().find((seat) => seat.invite === invite && seat.hosts);
  const taken = invite && savedSeats().find((seat) => seat.invite === invite && !seat.hosts);
  if (taken && !own) return goTo(taken.key, "replaceState");
  $("#game").hidden = true;
  $("#lobby").hidden = false;
  $("#setup").hidden = $("#elsewhere").hidden = Boolean(invite);
  $("#fan").replaceChildren(...["JC", "QH", "JK1", "KD", "AS"].map((code) => card(code)));
  fields.name.value = recall("playerName") ?? "";
  const draw = invite ? () => drawInvitation(invite, own) : drawSetup;
  addEventListener("translate", draw);
  draw();
  if (!invite) followMyGames();

  fields.opponent.onchange = () => ($("#timing").hidden = fields.opponent.value !== "friend");
  fields.opponent.onchange();
  $("#lobby").onsubmit = async (event) => {
    event.preventDefault();
    remember("playerName", fields.name.value);
    await (invite ? join(invite) : create());
  };
  $("#upload").onchange = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) openFile(file);
  };
}

async function create() {
  const query = { name: fields.name.value, opponent: fields.opponent.value, move_seconds: fields.move_seconds.value };
  const { key } = await act("games", { query, body: rules });
  if (key) enter({ key }, "pushState");
}

async function join(invite) {
  const headers = { invite, secret: makeJoiningSecret(invite) };
  const { key, error } = await act("invitation", { query: { name: fields.name.value }, headers, body: {} });
  if (key) enter({ key, invite, hosts: false }, "replaceState");
  else if (["used", "over"].includes(error)) closeInvitation(error);
}

function enter(seat, how) {
  $("#start").disabled = true;
  saveSeat(seat);
  goTo(seat.key, how);
}

function openFile(file) {
  async function load(query) {
    const answer = file.size > 512 * 1024 ? { error: "too_large" } : await act("look-back", { query, body: file });
    if (answer.error && answer.error !== "unknown_seat") toast(word("badLog", file.name, explain(answer)));
    if (answer.skipped) toast(word("skipped", answer.skipped));
    return answer;
  }
  openLookBack(load, 0, () => {
    [$("#game").hidden, $("#lobby").hidden] = [true, false];
    setRules(rules);
    $("#upload").focus();
  });
}

const backTo = ({ key }) => button("primary", word("backToGame"), () => goTo(key));

function closeInvitation(error, own) {
  $("#joining").hidden = $("#start").hidden = true;
  $("#invitation").replaceChildren(make("h2", "", explain({ error })), own ? backTo(own) : link("primary", word("again"), "./"));
}

async function drawInvitation(invite, own) {
  $("#joining").hidden = $("#start").hidden = true;
  const invitation = await insist("invitation", { headers: { invite } });
  if (invitation.error === "used" && joiningSecret(invite)) return join(invite); // its reply may have been lost
  if (invitation.error) return closeInvitation(invitation.error, own);
  setRules(invitation.rules);
  const heading = own ? word("ownInvite") : word("invites", invitation.host ?? word("someone"));
  const timing = make("small", "", word("timing", duration(invitation.move_seconds, "long")));
  $("#invitation").replaceChildren(make("h2", "", heading), make("p", "", invitation.text), timing);
  if (own) $("#invitation").append(backTo(own));
  // The host can still take the other seat, to try the game alone, but only on purpose.
  $("#start").className = own ? "quiet" : "primary";
  $("#start").textContent = word(own ? "playBoth" : "start");
  $("#joining").hidden = Boolean(own);
  $("#start").hidden = false;
}

function drawSetup() {
  const presets = Object.keys(offered.presets).map((name) => {
    const element = Object.assign(make("button", "", word(name)), { type: "button", value: name });
    element.onclick = () => choose(offered.presets[name]);
    return element;
  });
  $("#presets").replaceChildren(...presets);
  const switches = Object.entries(offered.switches).flatMap(([name, settings]) =>
    typeof settings[0].value === "number" ? [numberSwitch(name, settings)] : settings.map((each) => tickBox(name, each)));
  $("#switches").replaceChildren(make("small", "", `${offered.opening}…`), ...switches);
  const time = fields.move_seconds.value || 86_400;
  fields.move_seconds.replaceChildren(...MOVE_SECONDS.map((seconds) => new Option(duration(seconds, "long"), seconds)));
  fields.move_seconds.value = time;
  choose(rules);
}

// The rules are kept in `rules`, and every control is set from there.
function choose(chosen) {
  rules = chosen;
  if (!$("#lobby").hidden) setRules(rules);
  const summary = (some) => inForce(some).join("; ");
  for (const each of $("#presets").children) each.ariaPressed = String(summary(offered.presets[each.value]) === summary(rules));
  for (const each of $("#switches").querySelectorAll("label")) each.update();
  $("#chosen").textContent = summary(rules) ? `${offered.opening} ${summary(rules)}.` : word("asWritten");
}

function tickBox(name, { value, text }) {
  const box = Object.assign(make("input", ""), { type: "checkbox", name, value });
  box.onchange = () => choose({ ...rules, [name]: box.checked ? value : undefined });
  return Object.assign(make("label", "", box, text), { update: () => (box.checked = rules[name] === value) });
}

// The list leaves out the switch's default, for which the box is not ticked.
function numberSwitch(name, settings) {
  const box = Object.assign(make("input", ""), { type: "checkbox", name });
  const number = make("select", "", ...settings.map(({ value }) => new Option(value)));
  Object.assign(number, { value: SUGGESTED[name] ?? settings[0].value, ariaLabel: word("howMany") });
  const text = make("span", "");
  box.onchange = () => choose({ ...rules, [name]: box.checked ? Number(number.value) : undefined });
  number.onchange = () => choose({ ...rules, [name]: Number(number.value) });
  function update() {
    box.checked = rules[name] !== undefined;
    if (box.checked) number.value = rules[name];
    text.textContent = settings[number.selectedIndex].text;
  }
  return Object.assign(make("label", "", box, text, number), { update });
}
