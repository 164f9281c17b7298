/** While a seat is open: the link for those who have a seat, and a way in for everyone else. */

import { html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { linkField } from "./share.js";

/** @import { Connection } from "./connection.js" */

const LONGEST_NAME = 40;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

function invitation() {
  const advice = gettext(
    "This address works only on this computer. For other devices, start Playground with --lan and use the address that it prints.",
  );
  return [
    html("h2", {}, gettext("Invite a friend")),
    html("p", {}, gettext("Send this link. The game starts when they join.")),
    linkField(gettext("Invitation link")),
    LOOPBACK.test(location.hostname) && html("p", { class: "muted small" }, advice),
  ];
}

/**
 * @param {Connection} connection
 * @param {string} host
 */
function joinForm(connection, host) {
  const label = gettext("Your name");
  const name = html("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    placeholder: label,
    "aria-label": label,
  });
  const join = html("button", { class: "button primary" }, gettext("Join"));
  const form = html("form", { class: "inline-form" }, name, join);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    join.disabled = true;
    await connection.command("join", name.value.trim());
    join.disabled = false;
  });
  const title = host ? gettext("%(name)s invites you", { name: host }) : gettext("You are invited");
  return [html("h2", {}, title), form];
}

/**
 * What a guest must know before joining, besides the rules.
 * @param {import("./protocol.js").Frame} frame
 */
function conditions({ clock, practice }) {
  const time = clock && { minutes: Math.round(clock.remaining[0] / 60), seconds: clock.delay };
  return [
    time && gettext("Clock: %(minutes)s min each, after %(seconds)s free seconds a turn.", time),
    practice && gettext("Practice: the host chose the seed, and so can know every roll."),
  ].map((text) => text && html("p", { class: "small" }, text));
}

/**
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {string} [terms] what will be played, such as "Match to 5"
 */
export function mountInvite(element, connection, terms = "") {
  const redraw = redrawer(element);
  element.classList.add("live-card");
  element.hidden = true;
  connection.on("change", () => {
    const { frame, you } = connection;
    element.hidden = frame?.status !== "waiting";
    if (!frame || element.hidden) return;
    const host = frame.players.find((player) => !player.open)?.name ?? "";
    redraw([you.seats, host], () => [
      terms && html("p", { class: "eyebrow" }, terms),
      ...(you.seats.length ? invitation() : joinForm(connection, host)),
      ...conditions(frame),
    ]);
  });
}
