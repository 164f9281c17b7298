/** Takes a student's screen to wherever the activity is. */

/** @import { Destination } from "./types.js" */

/**
 * Each destination is followed once, so that a student can leave it to look at something else.
 * @param {string} room
 * @returns {(go: Destination | null) => void}
 */
export function follower(room) {
  const name = `class ${room}`;
  let justOpened = true;
  return (go) => {
    const isNew = go && go.key !== sessionStorage.getItem(name);
    if (go) sessionStorage.setItem(name, go.key);
    const mayLeave = !justOpened || go?.urgent;
    justOpened = false;
    if (isNew && mayLeave && go.url !== location.pathname) location.assign(go.url);
  };
}
