// Wires the line to the page.

import { Reader } from "./aloud.js";
import { drawChairs, offerChairs } from "./chairs.js";
import { Controls } from "./controls.js";
import { bringIntoView, drawDispatch } from "./dispatch.js";
import { byId, fill, fit, picture } from "./dom.js";
import { drawHands } from "./hands.js";
import { Line } from "./line.js";
import { offerReading } from "./reading.js";
import { drawRepairs, offerRepairs } from "./repairs.js";
import { drawRequests, offerRequests } from "./requests.js";
import { drawTable } from "./table.js";

const ALERT_MS = 4000;
const CRAMPED_REM = 18;
const ALERTS = byId("alert").dataset;

const line = new Line({ onMessage, onDown });
const controls = new Controls({
  onTap: (meaning, ticket) => line.send({ tap: meaning, ticket }),
  onLate: () => flash(ALERTS.stale),
});
const reader = new Reader((aloud) => line.send({ aloud }));
let alertTimer;

function onMessage({ view, stale, refused }) {
  if (stale || refused) flash(refused || ALERTS.stale);
  if (!view) return;
  // The page's own words are in its file.
  if (view.language !== document.documentElement.lang) return location.reload();
  const continuous = controls.connected;
  if (!continuous) showAlert();
  Object.assign(document.body.dataset, { line: "up", prompt: view.prompt, ticket: view.ticket });
  document.body.classList.toggle("no-turn", view.no_turn);
  showStatus(view.status);
  drawTable(view);
  drawRepairs(view);
  const asked = drawRequests(view);
  if (asked) controls.rest();
  const redrawn = [drawChairs(view), controls.draw(view), drawDispatch(view), drawHands(view)];
  if (asked || redrawn.includes(true)) refit();
  reader.follow(view, continuous);
}

function onDown(why) {
  if (why === "forbidden") {
    // The server's refusal explains, and holds nothing of the game.
    document.body.hidden = true;
    reader.hush();
    return location.reload();
  }
  document.body.dataset.line = "down";
  controls.disconnect();
  showStatus({ id: "offline", name: byId("status").dataset.offline });
  showAlert(ALERTS[why]);
}

function showStatus(status) {
  byId("status").className = status.id;
  fill(byId("status"), status, ({ name }) => [picture("microphone"), name]);
}

function showAlert(text = null) {
  clearTimeout(alertTimer);
  fill(byId("alert"), text, () => text);
}

function flash(text) {
  showAlert(text);
  alertTimer = setTimeout(showAlert, ALERT_MS);
}

/** A speech that is too long for its sheet is given more room: nobody scrolls a television. */
function refit() {
  const is = document.body.classList;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  is.toggle("cramped", document.body.clientWidth <= CRAMPED_REM * rem);
  for (const wordy of [false, true]) {
    is.toggle("wordy", wordy);
    is.toggle("spread", (wordy || is.contains("no-turn")) && !is.contains("gathering"));
    if (fit(byId("dispatch"))) break;
  }
  fit(byId("help"));
  byId("hands").style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
  bringIntoView();
}

// A phone's toolbar resizes the page as it scrolls, and that must not scroll it back.
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== (width = innerWidth) || !scrollY) refit();
});
document.fonts.addEventListener("loadingdone", refit);

offerChairs(controls, (message) => line.send(message));
offerRequests(controls, (message) => line.send(message));
offerRepairs(controls);
offerReading(reader, () => (controls.view ? controls.view.question : ""));
