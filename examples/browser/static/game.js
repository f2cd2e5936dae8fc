// A game on the server: following it, and all that a seat can ask of it.
import { act, explain, insist, listen } from "./api.js";
import { advise, show } from "./board.js";
import { $, button, link, make, toast } from "./cards.js";
import { showClock } from "./clock.js";
import { lookingBack, openLookBack } from "./lookback.js";
import { goTo, saveSeat } from "./seats.js";
import { forgets } from "./storage.js";
import { ending, tell } from "./story.js";
import { lang, word } from "./words.js";

let key, report, gone;
let story = [];
let storyLang; // another language needs the story from its start
let fetching = false;
let behind = false;

const address = (hash) => `${location.href.split("#")[0]}#${hash}`;
const request = (path, body) => act(`seat/${path}`, { headers: { key }, body });

export function openGame(seatKey, otherwise) {
  key = seatKey;
  $("#resign").onclick = () => confirm(word(report.awaits_friend ? "sureWithdraw" : "sure")) && change("resign");
  $("#claim").onclick = () => change("claim");
  $("#call-off").onclick = () => change("call-off");
  $("#device").onclick = () => share("device", address(`seat=${key}`));
  $("#record").onclick = async () => {
    const { error, text } = await request("record");
    if (!error) share("record", text);
  };
  addEventListener("translate", catchUp);
  addEventListener("keydown", (event) => {
    const busy = lookingBack() || event.altKey || event.target.matches("input, textarea");
    if (event.key === "ArrowLeft" && report?.result && !busy) lookBack();
  });
  const stop = listen(key, catchUp);
  gone = () => {
    stop();
    otherwise();
  };
}

// One report is fetched at a time, so that the story gets each event once.
async function catchUp() {
  behind = true;
  if (fetching) return;
  fetching = true;
  while (behind) {
    behind = false;
    const asked = lang;
    const headers = storyLang === lang ? { key, cursor: report.cursor } : { key };
    const fresh = await insist("seat", { headers, query: { lang } });
    if (fresh.error) {
      toast(explain(fresh));
      return gone(); // `fetching` stays set: there is nothing more to follow
    }
    storyLang = asked;
    receive(fresh);
  }
  fetching = false;
}

function receive(fresh) {
  const [old, plays] = [report, fresh.view.viewer !== null];
  report = fresh;
  if (!lookingBack()) showClock(fresh);
  if (!fresh.from_start && fresh.version === old.version) return; // only the clock had news
  story = fresh.from_start ? fresh.events : [...story, ...fresh.events];

  if (!old) history.replaceState(plays ? { key } : null, "", `#game=${fresh.watch}`);
  const hosting = fresh.invite && { invite: fresh.invite, hosts: true };
  if (plays) saveSeat({ key, game: fresh.watch, sawEnd: Boolean(fresh.result), ...hosting });
  if (old && fresh.rematch && !old.rematch && (plays || !lookingBack())) goTo(fresh.rematch);

  const roll = !fresh.from_start && fresh.events.findLast((event) => event.type === "rolled");
  if (roll) toast(make("span", "die", "⚀⚁⚂⚃⚄⚅"[roll.die - 1]), roll.text);
  else if (!old && plays && forgets("seats")) toast(word("forgets"));
  if (!lookingBack()) draw();
  else if (offeredToMe()) toast(word("rematchOffered"));
}

function draw() {
  const { view, result, version, awaits_friend } = report;
  const plays = view.viewer !== null;
  $("#invite").hidden = !report.invite || Boolean(result);
  $("#invite input").value = address(`join=${report.invite}`);
  $("#watch").hidden = false;
  $("#watch input").value = address(`game=${report.watch}`);
  $("#watching").hidden = plays;
  $("#mine").hidden = !plays;
  $("#resign").hidden = $("#record").hidden = Boolean(result);
  $("#resign").textContent = word(awaits_friend ? "withdraw" : "resign");
  document.title = report.choices.length || offeredToMe() ? "● Colunas" : "Colunas";
  let { prompt } = report;
  if (awaits_friend && view.to_act === 1) prompt = word(plays ? "waitForFriend" : "waiting");
  if (awaits_friend && result) prompt = word("calledOff");
  showClock(report);
  tell([...story.filter(({ type }) => type !== "ended"), ...ending({ ...report, prompt })], view);
  // An action names the version that it was picked from, so a second click cannot play twice.
  show({ ...report, prompt }, (action) => change(`play/${version}`, action), result ? afterwards : helpers);
  $("#game").dataset.version = version;
}

async function change(path, body = {}) {
  if ((await request(path, body)).error !== "pending") catchUp();
}

// A dialog with some text to copy, and a line on who should see it.
function share(kind, text) {
  $("#share h2").textContent = word(kind);
  $("#share p").textContent = word(`${kind}Note`);
  Object.assign($("#share textarea"), { value: text, ariaLabel: word(kind), rows: kind === "record" ? 10 : 3 });
  $("#share").showModal();
}

function helpers() {
  const { can_undo, version, opponent, choices } = report;
  return [
    can_undo && button("undo quiet", word("undo"), () => change(`undo/${version}`)),
    opponent !== "friend" && choices.length > 0 && button("hint quiet", word("hint"), hint),
  ].filter(Boolean);
}

async function hint() {
  const { version, advice } = await request("hint");
  if (version === report.version) advise(advice[0]);
}

const offeredToMe = () => report.view.viewer !== null && report.rematch_offered_by === 1 - report.view.viewer;

const lookBack = () => openLookBack(() => request("look-back"), Infinity, draw);

// A plain link could not send the key.
async function download() {
  const log = await request("log");
  if (log.error) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(log)], { type: "application/json" }));
  Object.assign(link("", "", href), { download: "colunas.json" }).click();
}

function rematchButtons() {
  const { rematch, rematch_offered_by, view, awaits_friend } = report;
  if (rematch) return [button("rematch primary", word("toRematch"), () => goTo(rematch))];
  if (view.viewer === null || awaits_friend) return [];
  if (rematch_offered_by === view.viewer) return [make("small", "rematch", word("rematchAsked"))];
  return [
    button("rematch primary", word(offeredToMe() ? "acceptRematch" : "rematch"), () => change("rematch")),
    offeredToMe() && button("decline", word("decline"), () => change("decline")),
  ];
}

function afterwards() {
  const declined = report.view.viewer !== null && report.rematch_declined_by === 1 - report.view.viewer;
  return [
    (offeredToMe() || declined) && make("p", "offer", word(declined ? "rematchDeclined" : "rematchOffered")),
    make("div", "group", ...rematchButtons(), button("look-back", word("lookBack"), lookBack)),
    make("div", "group", button("download quiet", word("download"), download), link("quiet", word("again"), "./")),
  ].filter(Boolean);
}
