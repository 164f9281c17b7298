/** Takes one of a student's tabs to wherever the activity is, once for each destination. */

/** @import { Destination } from "./types.js" */

// In milliseconds. A tab that is on show goes first, and then one that was with the class.
const [HIDDEN_DELAY, ELSEWHERE_DELAY] = [1200, 400];
// Browsers offer no lock over plain HTTP. Of tabs that claim at once, the last writer wins.
const CLAIM_MILLISECONDS = 60;

const tab = String(Math.random());

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** What this tab, and what all the browser's tabs, have done about a room's destinations. */
export class Trail {
  #name;

  /** @param {string} room */
  constructor(room) {
    this.#name = `class ${room}`;
  }

  /** @param {Destination} go */
  isNew(go) {
    return !this.#holds(sessionStorage, go);
  }

  /** @param {Destination} go */
  isTaken(go) {
    return this.#holds(localStorage, go);
  }

  /** @param {Destination} go this tab will not leave for it again */
  see(go) {
    if (this.isNew(go)) this.#note(sessionStorage, go);
  }

  /** @param {Destination} go nor will any other tab */
  take(go) {
    this.see(go);
    if (!document.hidden && !this.isTaken(go)) this.#note(localStorage, go);
  }

  /**
   * Leaves for a destination, unless another tab does.
   * @param {Destination} go
   * @param {boolean} isWithClass
   * @param {() => boolean} isStillWanted
   * @returns {Promise<boolean>} whether this tab is leaving
   */
  async compete(go, isWithClass, isStillWanted) {
    await wait((document.hidden ? HIDDEN_DELAY : 0) + (isWithClass ? 0 : ELSEWHERE_DELAY));
    if (this.isTaken(go) || !isStillWanted()) return false;
    const claim = this.#note(localStorage, go);
    await wait(CLAIM_MILLISECONDS);
    if (localStorage.getItem(this.#name) !== claim) return false;
    location.assign(go.url);
    return true;
  }

  /**
   * A destination counts again once it turns urgent, as the lobby does at the first question.
   * @param {Storage} storage
   * @param {Destination} go
   */
  #holds(storage, go) {
    const [key, urgent] = storage.getItem(this.#name)?.split("|") ?? [];
    return key === go.key && (urgent === "true" || !go.urgent);
  }

  /**
   * @param {Storage} storage
   * @param {Destination} go
   */
  #note(storage, go) {
    const text = [go.key, go.urgent, tab].join("|");
    storage.setItem(this.#name, text);
    return text;
  }
}

/**
 * The host may have deleted a detour's page, and a gate may keep this student from it.
 * @param {string} url
 */
export async function isDead(url) {
  const answer = await fetch(url, { method: "HEAD" }).catch(() => null);
  return answer?.status === 403 || answer?.status === 404;
}

/**
 * For the lobby. A student who comes back to it from a destination may stay.
 * @param {string} room
 * @returns {(go: Destination | null) => void}
 */
export function follower(room) {
  const trail = new Trail(room);
  /** @type {Destination | null | undefined} */
  let latest;
  return async (go) => {
    const justOpened = latest === undefined;
    latest = go;
    if (go?.url === location.pathname) return trail.take(go);
    if (!go || !trail.isNew(go)) return;
    trail.see(go);
    if ((justOpened && !go.urgent) || (go.detour && (await isDead(go.url)))) return;
    if (!justOpened) return void trail.compete(go, true, () => latest?.key === go.key);
    trail.take(go);
    location.assign(go.url);
  };
}
