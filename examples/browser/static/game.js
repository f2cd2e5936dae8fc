// A game on the server: following it, and all that a seat can ask of it.
import { act, explain, insist, listen } from "./api.js";
import { advise, show } from "./board.js";
import { $, button, link, make, toast } from "./cards.js";
import { lookingBack, openLookBack } from "./lookback.js";
import { saveSeat } from "./saved.js";
import { ending, tell } from "./story.js";
import { lang, word } from "./words.js";

let seat, report, gone;
let story = [];
let storyLang; // another language needs the story from its start
let fetching = false;
let behind = false;

export function openGame(key, otherwise) {
  seat = `seats/${key}`;
  $("#resign").onclick = () => confirm(word("sure")) && change(`resign/${report.version}`, {});
  addEventListener("translate", catchUp);
  addEventListener("keydown", (event) => {
    if (event.key === "ArrowLeft" && report?.result && !lookingBack() && !event.target.matches("input")) lookBack();
  });
  const stop = listen(key, (version) => (version === undefined || version !== report?.version) && catchUp());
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
    const [after, asked] = [storyLang === lang ? report.version : -1, lang];
    const fresh = await insist(seat, { after, wait: false, lang });
    if (fresh.error) {
      toast(explain(fresh));
      return gone(); // `fetching` stays set: there is nothing more to follow
    }
    if (fresh.version < after) [storyLang, behind] = [null, true]; // the server was restored from a backup
    else if (fresh.version > after) {
      [story, storyLang] = [after < 0 ? fresh.events : [...story, ...fresh.events], asked];
      receive(fresh, after >= 0);
    }
  }
  fetching = false;
}

function receive(fresh, live) {
  const plays = fresh.view.viewer !== null;
  if (plays) saveSeat({ key: location.hash.slice(1), invite: fresh.invite, hosts: true });
  if (live && fresh.rematch && !report.rematch && (plays || !lookingBack())) location.hash = fresh.rematch;
  const roll = live && fresh.events.findLast((event) => event.type === "rolled");
  if (roll) toast(make("span", "die", "⚀⚁⚂⚃⚄⚅"[roll.die - 1]), roll.text);
  report = fresh;
  if (!lookingBack()) draw();
  else if (live && offeredToMe()) toast(word("rematchOffered"));
}

function draw() {
  const { view, result, version, awaits_friend } = report;
  const here = location.href.split("#")[0];
  $("#invite").hidden = !report.invite || Boolean(result);
  $("#invite input").value = `${here}#join=${report.invite}`;
  $("#watch").hidden = false;
  $("#watch input").value = `${here}#${report.watch}`;
  $("#resign").hidden = view.viewer === null || Boolean(result);
  document.title = report.choices.length || offeredToMe() ? "● Colunas" : "Colunas";
  const waits = awaits_friend && view.to_act === 1 && !result;
  const prompt = waits ? word(view.viewer === null ? "waiting" : "waitForFriend") : report.prompt;
  tell([...story.filter(({ type }) => type !== "ended"), ...ending(report)], view);
  // An action names the version that it was picked from, so a second click cannot play twice.
  show({ ...report, prompt }, (action) => change(`play/${version}`, action), result ? afterwards : hintButton);
  $("#game").dataset.version = version;
}

async function change(path, body) {
  if ((await act(`${seat}/${path}`, {}, body)).error !== "pending") catchUp();
}

function hintButton() {
  if (report.opponent === "friend" || !report.choices.length) return [];
  return [button("hint quiet", word("hint"), async () => {
    const { version, advice } = await act(`${seat}/hint`);
    if (version === report.version) advise(advice[0]);
  })];
}

const offeredToMe = () => report.view.viewer !== null && report.rematch_offered_by === 1 - report.view.viewer;

const lookBack = () => openLookBack(() => act(`${seat}/look-back`), Infinity, draw);

function rematchButton() {
  const { rematch, rematch_offered_by, view, awaits_friend } = report;
  if (rematch) return link("rematch primary", word("toRematch"), `#${rematch}`);
  if (view.viewer === null || awaits_friend) return null;
  if (rematch_offered_by === view.viewer) return make("small", "rematch", word("rematchAsked"));
  return button("rematch primary", word(offeredToMe() ? "acceptRematch" : "rematch"), () => change("rematch", {}));
}

function afterwards() {
  return [
    offeredToMe() && make("p", "offer", word("rematchOffered")),
    make("div", "group", rematchButton(), button("look-back", word("lookBack"), lookBack)),
    make("div", "group", link("quiet", word("download"), `api/${seat}/log`), link("quiet", word("again"), "./")),
  ].filter(Boolean);
}
