/** Leads a page other than the lobby to the room's activity, or else calls its reader there. */

import { html, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { mustStay } from "../common/leaving.js";
import { TabNavigation, isUnreachable } from "./navigation.js";

/** @import { Destination, StudentFrame } from "./types.js" */

/**
 * @param {StudentFrame} frame
 * @param {Destination} go
 */
function titleOf({ room, activity, lesson }, go) {
  return (go.detour ? room.asides.find(({ url }) => url === go.url) : (activity ?? lesson))?.title;
}

/**
 * Whether the lobby has something to show: a start, or the places after a pushed page, as the lab's.
 * @param {StudentFrame} frame
 * @param {StudentFrame} before
 */
function hasNews({ opening, activity }, before) {
  return Boolean(opening || activity?.phase === "running" || (activity && before.go?.detour));
}

export class Call {
  #lobby;
  #navigation;
  #page;
  /** @type {StudentFrame | undefined} */
  #frame;
  /** Whether the room has sent the student to this very page. */
  #wasSent = false;
  #isLeaving = false;
  #unreachableKey = "";
  #title = html("strong");
  #text = html("span");
  #link = html("a", { class: "button large" });
  element = html(
    "div",
    { class: "row centred cls-call", role: "alert", hidden: "" },
    html("p", {}, this.#title, this.#text),
    this.#link,
  );

  /**
   * @param {string} room
   * @param {string | null} page "game", "editor" or "" within this room, and null outside it
   */
  constructor(room, page) {
    this.#lobby = `/class/${room}/`;
    this.#navigation = new TabNavigation(room);
    this.#page = page;
    this.#link.addEventListener("click", () => {
      this.#aim();
      if (this.#frame?.go) this.#navigation.take(this.#frame.go);
    });
    addEventListener("storage", () => this.#draw());
    addEventListener("pageshow", () => (this.#isLeaving = false));
  }

  /** @param {StudentFrame} frame */
  async follow(frame) {
    const [before, { go, me }] = [this.#frame, frame];
    this.#frame = frame;
    if (me?.standing !== "seated") {
      if (this.#page !== null && !mustStay()) location.assign(this.#lobby);
    } else if (go?.url === location.pathname) {
      this.#wasSent = true;
      this.#navigation.take(go);
    } else if (go && this.#navigation.isNew(go) && this.#mayLead(go, before)) {
      await this.#lead(go, !before);
    }
    this.#draw();
    if (before?.go?.detour && before.go.url === location.pathname) this.#leaveIfOver();
  }

  /** A page that the host no longer shows may be about to be deleted. */
  #leaveIfOver() {
    const isOver = this.#page === null && this.#frame?.go?.url !== location.pathname;
    if (isOver && !this.#isLeaving && !mustStay()) location.assign(this.#lobby);
  }

  /**
   * An activity that the host has left running must not surprise a student at home.
   * @param {Destination} go
   * @param {StudentFrame | undefined} before
   */
  #mayLead(go, before) {
    const justOpened = !before;
    const frame = /** @type {StudentFrame} */ (this.#frame);
    if (this.#wasSent && this.#page === "game") return true;
    if (go.detour) return true;
    if (go.urgent) return frame.room.hosted;
    if (justOpened) this.#navigation.see(go);
    const isOn = before && go.url === this.#lobby && hasNews(frame, before);
    return Boolean(frame.room.hosted && isOn && this.#page !== "editor");
  }

  /**
   * @param {Destination} go
   * @param {boolean} justOpened
   */
  async #lead(go, justOpened) {
    this.#navigation.seek(go);
    this.#isLeaving = true;
    if (go.detour && (await isUnreachable(go.url))) this.#unreachableKey = go.key;
    // An editor that has just opened may be about to enter its bot again.
    const waits = justOpened && (this.#page === "editor" || !this.#frame?.room.hosted);
    const isWanted = () => this.#frame?.go?.key === go.key && !mustStay();
    this.#isLeaving =
      !(waits || this.#unreachableKey === go.key) &&
      (await this.#navigation.compete(go, this.#wasSent, isWanted));
    if (!this.#isLeaving) this.#navigation.giveUp(go);
  }

  #draw() {
    const { go, me } = this.#frame ?? {};
    const isAway = go?.urgent && go.url !== location.pathname && me?.standing === "seated";
    const isDue =
      isAway && (!go.detour || !this.#navigation.isTaken(go)) && go.key !== this.#unreachableKey;
    this.element.hidden = !isDue || this.#isLeaving;
    if (!isDue) return;
    setText(this.#title, titleOf(/** @type {StudentFrame} */ (this.#frame), go) ?? "");
    this.#link.setAttribute("href", go.url);
    this.#aim();
  }

  #aim() {
    const stays = mustStay();
    const plays = this.#frame?.activity?.plays;
    this.#link.setAttribute("target", stays ? "_blank" : "_self");
    setText(this.#link, stays ? gettext("Open in a new tab") : gettext("Go there"));
    const isLesson = this.#frame?.lesson && !this.#frame.activity;
    const text = isLesson ? gettext("The lesson has moved on.") : gettext("Your class is there now.");
    setText(this.#text, plays ? gettext("Your game is waiting for you.") : text);
  }
}
