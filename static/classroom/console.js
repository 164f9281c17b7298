/** The host's page. With only its stage and standings, it is the wall for a second screen. */

import { byId, setText } from "../common/dom.js";
import { fetchOwnPage } from "../common/fetch-json.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { sleep } from "../common/motion.js";
import { retryDelay } from "../common/outage.js";
import { linkField, mountTabs } from "../common/widgets.js";
import "./forms.js";
import { connectToRoom, mountAsides, mountCountdown } from "./room.js";
import { mountStage } from "./stage.js";
import { createStandings } from "./standings.js";
import { isHere, mountStudents } from "./students.js";
import { mayEnd, mountToolbar } from "./toolbar.js";

/** @import { HostFrame } from "./types.js" */

const page = byId("console");
const { command, connection } = connectToRoom(`/ws/class/${page.dataset.room}/host/`, draw);
const [drawStage, drawToolbar] = [mountStage(command), mountToolbar(command)];
const drawStudents = mountStudents(byId("student-list"), command);
const [drawAsides, drawCountdown] = [
  mountAsides(byId("asides")),
  mountCountdown(byId("countdown")),
];
const selectTab = mountTabs(byId("tabs"));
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
  if (activity?.id !== latest?.activity?.id) {
    selectTab(activity || page.dataset.wall ? "standings" : "activities");
  }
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
  drawCountdown(activity?.clock);
  setText(byId("student-count"), formatNumber(students.filter(isHere).length));
  standings.element.hidden = !activity;
  byId("no-standings").hidden = Boolean(activity);
  if (activity) standings.draw(activity.standings);
}

/** @param {HTMLElement} starter */
async function start({ dataset: { format, game, plan } }) {
  if (!(await mayEnd(latest?.activity ?? null))) return;
  byId("activities").inert = true;
  await command("start", plan ? { plan: Number(plan) } : { format, game });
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
if (page.dataset.wall) selectTab("standings");
byId("standings").prepend(standings.element);
drawPrivateLink(document);
for (const starter of page.querySelectorAll("button[data-start]")) {
  starter.addEventListener("click", () => start(/** @type {HTMLElement} */ (starter)));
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
