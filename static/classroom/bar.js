/** Ties another page to a student's room: it follows the activities and shows the host's pause. */

import { button, byId, html, setText } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { mountCountdown } from "./countdown.js";
import { follower } from "./follow.js";
import { connectToRoom } from "./link.js";

/** @import { StudentFrame } from "./types.js" */

const bar = byId("class-bar");
const { room = "" } = bar.dataset;
const { command } = connectToRoom(`/ws/class/${room}/`, draw);
const follow = follower(room);
const drawCountdown = mountCountdown(byId("class-countdown"));
const again = button(gettext("Play again"), () => command("again"), "primary");
const note = html("p", { class: "muted small" });
const lobby = html("a", { class: "button", href: bar.getAttribute("href") }, gettext("Standings"));

/** @param {StudentFrame} frame */
function draw({ room: { paused }, me, activity, go }) {
  follow(go);
  dispatchEvent(new CustomEvent("class-frame", { detail: { me, activity } }));
  const isCurrent = go?.url === location.pathname;
  setText(byId("class-name"), me?.name ?? "");
  drawCountdown(activity?.clock);
  byId("class-pause").hidden = !paused;
  byId("main").inert = paused;
  again.hidden = !(isCurrent && activity?.may_repeat);
  lobby.hidden = !isCurrent;
  const hasRounds = ["tournament", "shootout"].includes(activity?.format ?? "");
  setText(note, (isCurrent && hasRounds && activity?.note) || "");
}

again.hidden = lobby.hidden = true;
document.querySelector(".site-header nav")?.append(bar);
bar.hidden = false;
const way = html(
  "div",
  { class: "stack" },
  note,
  html("div", { class: "row centred" }, again, lobby),
);
document.querySelector("#result .row")?.before(way);
