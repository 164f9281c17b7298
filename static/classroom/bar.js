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
const onlyFollows = "onlyFollows" in bar.dataset;
const follow = follower(room, {
  stays: !onlyFollows && !("game" in bar.dataset),
  onlyNews: onlyFollows,
});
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
  // A room that was left paused must not lock its students out of the rest of the site.
  byId("main").inert = paused && !onlyFollows;
  byId("class-pause").hidden = !byId("main").inert;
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
