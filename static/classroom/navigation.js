/** Takes one of a student's tabs to wherever the activity is, once for each destination. */

import { sleep } from "../common/motion.js";

/** @import { Destination } from "./types.js" */

// In milliseconds. A tab that is on show goes first, and then one that was with the class.
const [HIDDEN_DELAY, ELSEWHERE_DELAY] = [1200, 400];
// Browsers offer no lock over plain HTTP. Of tabs that claim at once, the last writer wins.
const CLAIM_MILLISECONDS = 60;

const tab = String(Math.random());

/** @param {Destination} go */
const markOf = (go) => [go.key, go.urgent, tab, go.url].join("|");

/**
 * A destination counts again once it turns urgent, as the lobby does at the first question.
 * @param {string | null} mark
 * @param {Destination} go
 */
function isMarkOf(mark, go) {
  const [key, urgent] = mark?.split("|") ?? [];
  return key === go.key && (urgent === "true" || !go.urgent);
}

/** What this tab, and what all the browser's tabs, have done about a room's destinations. */
export class TabNavigation {
  #name;
  /** @type {string | null} Where this page means to go. The tab's next page must not inherit it. */
  #sought = null;
  /** Whether the room has brought the tab to this page, and not its student. */
  wasLed = false;

  /** @param {string} room */
  constructor(room) {
    this.#name = `class ${room}`;
    // The tab has arrived, even if the student left again before its scripts had loaded.
    const claim = sessionStorage.getItem(`${this.#name} claim`);
    const visited = [location.href, document.referrer || location.href];
    if (claim && visited.some((url) => claim.endsWith(`|${new URL(url).pathname}`))) {
      this.wasLed = claim.endsWith(`|${location.pathname}`);
      sessionStorage.setItem(this.#name, claim);
      sessionStorage.removeItem(`${this.#name} claim`);
    } else {
      this.wasLed = Boolean(claim); // The page before claimed a later destination while it left.
    }
  }

  /** @param {Destination} go */
  isNew(go) {
    return !isMarkOf(sessionStorage.getItem(this.#name), go) && !isMarkOf(this.#sought, go);
  }

  /** @param {Destination} go A claim does not hold against the tab that made it. */
  isTaken(go) {
    const mark = localStorage.getItem(this.#name);
    return isMarkOf(mark, go) && mark !== sessionStorage.getItem(`${this.#name} claim`);
  }

  /** @param {Destination} go it is not seen yet, since the tab may be on its way elsewhere */
  seek(go) {
    this.#sought = markOf(go);
  }

  /** @param {Destination} go the tab stays where it is, unless it seeks a later one by now */
  giveUp(go) {
    if (this.#sought === markOf(go)) this.see(go);
  }

  /** @param {Destination} go this tab will not leave for it again */
  see(go) {
    this.#sought = null;
    if (this.isNew(go)) sessionStorage.setItem(this.#name, markOf(go));
  }

  /** @param {Destination} go nor will any other tab */
  take(go) {
    this.see(go);
    if (!document.hidden && !this.isTaken(go)) localStorage.setItem(this.#name, markOf(go));
  }

  /**
   * Leaves for a destination, unless another tab does.
   * @param {Destination} go
   * @param {boolean} isWithClass
   * @param {() => boolean} isStillWanted
   * @returns {Promise<boolean>} whether this tab is leaving
   */
  async compete(go, isWithClass, isStillWanted) {
    await sleep((document.hidden ? HIDDEN_DELAY : 0) + (isWithClass ? 0 : ELSEWHERE_DELAY));
    if (this.isTaken(go) || !isStillWanted()) return false;
    const claim = this.#claim(go);
    await sleep(CLAIM_MILLISECONDS);
    if (localStorage.getItem(this.#name) !== claim) return false;
    location.assign(go.url);
    return true;
  }

  /** @param {Destination} go whatever other tabs do */
  leaveFor(go) {
    if (!document.hidden && !this.isTaken(go)) this.#claim(go);
    location.assign(go.url);
  }

  /** @param {Destination} go */
  #claim(go) {
    const claim = markOf(go);
    sessionStorage.setItem(`${this.#name} claim`, claim);
    localStorage.setItem(this.#name, claim);
    return claim;
  }
}

/**
 * The host may have deleted a page that they had pushed, and a gate may keep this student from it.
 * @param {string} url
 */
export async function isUnreachable(url) {
  const answer = await fetch(url, { method: "HEAD" }).catch(() => null);
  return answer?.status === 403 || answer?.status === 404;
}

/**
 * For the lobby. A student who comes back to it from a destination may stay.
 * @param {string} room
 * @returns {(go: Destination | null) => void}
 */
export function lobbyNavigation(room) {
  const navigation = new TabNavigation(room);
  /** @type {Destination | null | undefined} */
  let latest;
  return async (go) => {
    const justOpened = latest === undefined;
    latest = go;
    if (go?.url === location.pathname) return navigation.take(go);
    if (!go || !navigation.isNew(go)) return;
    navigation.seek(go);
    const isWanted = () => latest?.key === go.key;
    const stays = (justOpened && !go.urgent) || (go.detour && (await isUnreachable(go.url)));
    if (stays) navigation.giveUp(go);
    else if (justOpened && !navigation.wasLed) navigation.leaveFor(go);
    else if (!(await navigation.compete(go, true, isWanted))) navigation.giveUp(go);
  };
}
