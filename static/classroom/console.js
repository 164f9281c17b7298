/** The host's page. Without its controls, it is the wall for a second screen. */

import { byId, setText } from "../common/dom.js";
import { fetchOwnPage } from "../common/fetch-json.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { sleep } from "../common/motion.js";
import { retryDelay } from "../common/outage.js";
import { linkField } from "../common/widgets.js";
import "./forms.js";
import { mountPanel } from "./panel.js";
import { connectToRoom, mountAsides } from "./room.js";
import { mountStage } from "./stage.js";
import { createStandings } from "./standings.js";
import { isHere, mountStudents } from "./students.js";
import { mayEnd, mountToolbar } from "./toolbar.js";
import { mountSoundSwitch } from "./wall-sound.js";

/** @import { HostFrame } from "./types.js" */

/** A message from the page before must not stay on the projector. */
const MESSAGE_MILLISECONDS = 6000;

const page = byId("console");
const { command, connection } = connectToRoom(`/ws/class/${page.dataset.room}/host/`, draw);
const panel = mountPanel(command);
const [drawStage, drawToolbar] = [mountStage(command), mountToolbar(command, panel.open)];
const drawStudents = mountStudents(byId("student-list"), command);
const drawAsides = mountAsides(byId("asides"), command);
const standings = createStandings();
const [title, locked, generated] = ["title", "locked", "generated"].map(
  (id) => /** @type {HTMLInputElement} */ (byId(id)),
);
/** @type {HostFrame | null} */
let latest = null;
let refusals = 0;

/** @param {HostFrame} frame */
function draw(frame) {
  const { room, students, activity } = frame;
  if (JSON.stringify(room) !== JSON.stringify(latest?.room)) {
    if (document.activeElement !== title) title.value = room.title;
    [locked.checked, generated.checked] = [room.locked, room.generates_names];
  }
  latest = frame;
  refusals = 0;
  page.dataset.phase = activity?.phase ?? "idle";
  drawToolbar(frame);
  drawStage(frame);
  drawStudents(students);
  drawAsides(room.asides);
  panel.draw(frame);
  setText(byId("student-count"), formatNumber(students.filter(isHere).length));
  standings.element.hidden = !activity;
  byId("no-standings").hidden = Boolean(activity);
  if (activity) standings.draw(activity.standings);
}

/** @param {HTMLElement} starter */
async function start({ dataset: { format, game, plan } }) {
  if (!(await mayEnd(latest?.activity ?? null))) return;
  byId("activities").inert = true;
  const chosen = plan ? { plan: Number(plan) } : { format, game };
  if (await command("start", { ...chosen, announces: true })) panel.close();
  byId("activities").inert = false;
}

/** @param {Document} source this page, or a newer copy of it */
function drawPrivateLink(source) {
  const link = source.getElementById("console")?.dataset.privateLink;
  byId("private-link").replaceChildren(linkField(gettext("Private link"), link));
  const image = source.getElementById("private-qr")?.getAttribute("src") ?? "";
  byId("private-qr").setAttribute("src", image);
}

/**
 * Replacing the link gives this browser a new cookie, while its sockets still have the old one.
 * Only a refused page reloads: that would end a wall's full screen, or cut the replacing short.
 */
async function reconnectAsHost() {
  if (refusals) await sleep(retryDelay(refusals));
  refusals += 1;
  const current = await fetchOwnPage().catch(() => null);
  if (!current) return location.reload();
  drawPrivateLink(current);
  connection.reopen();
}

connection.on("error", ({ code }) => {
  if (code === "not_host" && connection.state === "gone") reconnectAsHost();
});
mountSoundSwitch(byId("sound"));
setTimeout(() => document.querySelector("main > .page")?.remove(), MESSAGE_MILLISECONDS);
byId("standings").prepend(standings.element);
drawPrivateLink(document);
for (const starter of page.querySelectorAll("button[data-start]")) {
  starter.addEventListener("click", () => start(/** @type {HTMLElement} */ (starter)));
}
for (const sender of page.querySelectorAll("button[data-command]")) {
  const { command: name = "", value = "null" } = /** @type {HTMLElement} */ (sender).dataset;
  sender.addEventListener("click", async () => (await command(name, JSON.parse(value))) && panel.close());
}
title.addEventListener("change", () => command("title", title.value));
locked.addEventListener("change", () => command("lock", locked.checked));
generated.addEventListener("change", () => command("generate_names", generated.checked));
byId("code-chip").addEventListener("click", () => {
  /** @type {HTMLDialogElement} */ (byId("way-in")).showModal();
});
byId("fullscreen").hidden = !document.fullscreenEnabled;
byId("fullscreen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
