/** A show of one bot: its board, which also replays moments and takes the host's moves. */

import { announce, byId, html, setText } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { directionOfKey } from "../../../common/input.js";
import { prefersReducedMotion } from "../../../common/motion.js";
import { tileText } from "../art.js";
import { SLIDE_MILLISECONDS } from "../board.js";
import { Clip } from "./clip.js";
import { Hand } from "./hand.js";
import { makeLane } from "./lane.js";
import { practise } from "./practice.js";
import { drawOutlook, momentTitle, mountStory } from "./story.js";

/** @import { Chart, Connection, Moment, ShowFrame } from "./types.js" */

const SLOW_SLIDE_MILLISECONDS = 300;
// Figures that change with every frame cannot be read.
const [OUTLOOK_MILLISECONDS, READABLE_PACE] = [250, 0.02];
const [SMALLEST_CHEERED, CHEER_MILLISECONDS] = [2048, 3000];

export class Solo {
  lanes = [makeLane()];
  #lane = this.lanes[0];
  #connection;
  #clip;
  #hand;
  #drawStory = mountStory((moment) => this.#replay(moment));
  #banner = html("p", { class: "t48-banner cheer", hidden: true });
  #cheer = { text: "", timer: 0, best: Infinity };
  #resumesAfterClip = false;
  #outlookAt = 0;
  /** @type {unknown[]} */
  #drawnStory = [];

  /**
   * @param {Connection} connection
   * @param {() => void} redraw
   */
  constructor(connection, redraw) {
    const lane = this.#lane;
    this.#connection = connection;
    this.#clip = new Clip(byId("clip"), redraw);
    this.#hand = new Hand(connection, lane);
    lane.stage.append(this.#banner);
    byId("lanes").prepend(lane.stage);
    byId("story").prepend(lane.scores);
    byId("values").append(lane.thinking);
    connection.on("frame", (frame) => this.#cheerFor(frame, redraw));
    for (const [id, action] of Object.entries({
      "take-over": () => this.#takeOver(),
      "hand-back": () => connection.command("resume"),
      endgame: () => connection.command("endgame", connection.frame?.endgames?.[0]),
      "stop-skipping": () => connection.command("resume"),
      "close-clip": () => this.#closeClip(),
      hint: () => {
        this.#hand.hinted = true;
        redraw();
      },
    })) {
      byId(id).addEventListener("click", action);
    }
  }

  /**
   * @param {ShowFrame} frame
   * @param {Chart[]} charts
   */
  draw(frame, [{ story }]) {
    const [player] = frame.players;
    const { moment, view, coming } = this.#clip;
    if (moment) this.#lane.draw(view, SLOW_SLIDE_MILLISECONDS, null, coming);
    else if (!frame.by_hand) this.#lane.drawLive(player, frame);
    else {
      const hint = this.#hand.hinted ? player.decision : null;
      this.#lane.draw(player.view, SLIDE_MILLISECONDS, hint, hint?.action);
    }
    this.#drawOutlook(frame);
    const cursor = moment && story?.moments.some(({ steps }) => steps === moment.steps) ? view.moves : null;
    if (story && (story !== this.#drawnStory[0] || cursor !== this.#drawnStory[1])) {
      this.#drawStory(story, cursor);
    }
    this.#drawnStory = [story, cursor];
    this.#arrange(frame);
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  press(key, event) {
    if (this.#clip.moment) {
      if (key === "Escape") this.#closeClip();
      return this.#clip.press(key);
    }
    if (!this.#hand.plays) return false;
    const direction = directionOfKey(event);
    if (direction) this.#hand.slide(direction, event.repeat);
    if (key === "h") byId("hint").click();
    return Boolean(direction);
  }

  /** @param {ShowFrame} frame */
  #drawOutlook(frame) {
    const [[player], { moment, view }] = [frame.players, this.#clip];
    const isStill = moment || frame.paused || player.view.over;
    if (isStill || performance.now() - this.#outlookAt > OUTLOOK_MILLISECONDS) {
      this.#outlookAt = performance.now();
      if (moment) drawOutlook(view, null);
      else drawOutlook(player.view, player.outlook);
    }
  }

  /** @param {ShowFrame} frame */
  #modeOf(frame) {
    if (this.#clip.moment) return "clip";
    if (this.#hand.plays) return "hand";
    return frame.skipping_to ? "skipping" : "live";
  }

  /** @param {ShowFrame} frame */
  #arrange(frame) {
    const [mode, { host }] = [this.#modeOf(frame), this.#connection.you];
    const isOver = Boolean(this.#lane.shown()?.over);
    byId("show").dataset.mode = mode;
    byId("show").classList.toggle("fast", mode === "live" && frame.pace < READABLE_PACE);
    for (const each of /** @type {NodeListOf<HTMLElement>} */ (byId("bar").querySelectorAll("[data-in]"))) {
      each.hidden = !each.dataset.in?.includes(mode) || (each.hasAttribute("data-host") && !host);
    }
    byId("endgame").hidden ||= !frame.endgames;
    byId("endgame").toggleAttribute("disabled", !frame.endgames?.length);
    for (const id of ["take-over", "hint"]) byId(id).toggleAttribute("disabled", isOver);
    this.#lane.boardElement.classList.toggle("playable", mode === "hand");
    setText(byId("remark"), this.#remark(frame));
    const banner = this.#clip.moment ? momentTitle(this.#clip.moment) : this.#cheer.text;
    setText(this.#banner, banner);
    this.#banner.hidden = !banner;
  }

  /** @param {ShowFrame} frame */
  #remark({ skipping_to: tile }) {
    if (tile) return gettext("Playing quickly to just before %(tile)s…", { tile });
    return this.#hand.verdict || gettext("Swipe, or use the arrow keys.");
  }

  /**
   * @param {ShowFrame} frame
   * @param {() => void} redraw
   */
  #cheerFor({ players: [{ view }], pace, paused, skipping_to: skips }, redraw) {
    const cheer = this.#cheer;
    const isNew = view.best > cheer.best && view.best >= SMALLEST_CHEERED;
    cheer.best = view.best;
    if (!isNew || skips || !(pace || paused)) return;
    cheer.text = gettext("%(tile)s is made!", { tile: tileText(view.best) });
    announce(cheer.text);
    clearTimeout(cheer.timer);
    cheer.timer = setTimeout(() => {
      cheer.text = "";
      redraw();
    }, CHEER_MILLISECONDS);
  }

  /** @param {Moment} moment */
  #replay(moment) {
    const { you, frame } = this.#connection;
    if (you.host && !frame?.paused) {
      this.#resumesAfterClip = true;
      this.#connection.command("pause");
    }
    this.#clip.open(moment);
    byId("lanes").scrollIntoView({ block: "nearest", behavior: prefersReducedMotion() ? "auto" : "smooth" });
  }

  #closeClip() {
    if (this.#resumesAfterClip) this.#connection.command("resume");
    this.#resumesAfterClip = false;
    this.#clip.close();
  }

  /** Anyone but the host, and the host in a replay, plays on in a show of their own. */
  #takeOver() {
    const { you, frame } = this.#connection;
    if (you.host && !this.#clip.moment) this.#connection.command("take_over");
    else if (frame) practise(frame, 0, this.#lane.shown());
  }
}
