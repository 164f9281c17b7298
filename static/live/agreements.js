/** What two people agree on: to play, to allow hints, and to play again. */

import { button, fill, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { linkField } from "../common/widgets.js";
import { rememberName } from "./names.js";
import { isCancelled } from "./seating.js";

/** @import { Connection } from "./connection.js" */

const LONGEST_NAME = 40;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Connection} connection */
function invitation(connection) {
  const advice = gettext(
    "This address works only on this computer. For other devices, start Playground with --lan and use the address that it prints.",
  );
  return [
    html("h2", {}, gettext("Invite a friend")),
    html("p", {}, gettext("Send this link. The game starts when they join.")),
    linkField(gettext("Invitation link")),
    button(gettext("Cancel the invitation"), () => connection.command("cancel"), "small"),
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
  rememberName(name, "name");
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
 * While a seat is open: the link for those who have one, and a way in for everyone else.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {string} terms what will be played, such as "Match to 5"
 */
export function mountInvite(element, connection, terms) {
  const redraw = redrawer(element);
  connection.on("change", () => {
    const { frame, you } = connection;
    element.hidden = !frame || (frame.status !== "waiting" && !isCancelled(frame));
    if (!frame || element.hidden) return;
    if (isCancelled(frame)) {
      const link = { class: "button primary", href: element.dataset.newGame };
      redraw("cancelled", () => [
        html("h2", {}, gettext("The invitation was cancelled")),
        html("a", link, gettext("New game")),
      ]);
      return;
    }
    const host = frame.players.find((player) => !player.open)?.name ?? "";
    redraw([you.seats, host], () => [
      terms && html("p", { class: "eyebrow" }, terms),
      ...(you.seats.length ? invitation(connection) : joinForm(connection, host)),
      ...conditions(frame),
    ]);
  });
}

/**
 * In a game between two devices, each player's consent to hints.
 * @param {HTMLElement} element
 * @param {Connection} connection
 */
export function mountConsent(element, connection) {
  const box = html("input", { type: "checkbox" });
  const state = html("p", { class: "muted small" });
  let sending = 0;
  fill(element, html("label", { class: "check" }, box, gettext("Allow hints")), state);

  function draw() {
    const { frame } = connection;
    const you = connection.soleSeat;
    const other = you === null ? null : frame?.players[1 - you];
    element.hidden = !other || frame?.status === "finished" || Boolean(other.agent || frame?.bot);
    if (!frame || you === null || !other) return;
    const { name, allows_hints: agreed } = other;
    if (!sending) box.checked = frame.players[you].allows_hints;
    if (frame.hints) state.textContent = gettext("Hints are on for both of you.");
    else if (agreed)
      state.textContent = gettext("%(name)s would like hints for both of you.", { name });
    else state.textContent = gettext("Hints work once both players allow them.");
  }

  box.addEventListener("change", async () => {
    sending += 1;
    await connection.command("allow_hints", box.checked);
    sending -= 1;
  });
  connection.on("change", draw);
}

/**
 * Once a game is finished: ask for another, and go there when everyone has agreed.
 * @param {HTMLElement} element
 * @param {Connection} connection
 */
export function mountRematch(element, connection) {
  const redraw = redrawer(element);
  // Whoever opens an old game to replay it must not be sent on to its rematch.
  let expecting = false;

  function ask() {
    expecting = true;
    connection.command("rematch");
  }

  /** @param {"none" | "link" | "waiting" | "invited" | "open"} state */
  function draw(state) {
    if (state === "none") return null;
    if (state === "link") {
      const href = connection.frame?.rematch;
      return html("a", { class: "button primary", href }, gettext("Go to the next game"));
    }
    const text = { waiting: gettext("Rematch offered…"), invited: gettext("Accept the rematch") };
    const control = button(state === "open" ? gettext("Rematch") : text[state], ask, "primary");
    control.disabled = state === "waiting";
    return control;
  }

  /** @returns {Parameters<typeof draw>[0]} */
  function currentState() {
    const { frame, you } = connection;
    if (frame?.status !== "finished" || isCancelled(frame)) return "none";
    if (frame.rematch) return "link";
    const hostsAgents = you.host && frame.players.every((player) => player.agent);
    if (!you.seats.length && !hostsAgents) return "none";
    if (you.seats.some((seat) => frame.players[seat].wants_rematch)) return "waiting";
    const asked = frame.players.some((player) => player.wants_rematch && !player.agent);
    return asked ? "invited" : "open";
  }

  connection.on("change", () => {
    const state = currentState();
    if (state === "waiting") expecting = true;
    if (expecting && connection.frame?.rematch) {
      expecting = false;
      location.assign(connection.frame.rematch);
    }
    redraw(state, () => [draw(state)]);
  });
}
