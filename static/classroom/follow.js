/** Takes a student's screen to wherever the activity is. */

/** @import { Destination } from "./types.js" */

/**
 * Each destination is followed once, so that a student can leave it to look at something else.
 * @param {string} room
 * @param {object} [manner]
 * @param {boolean} [manner.stays] unless they must act: leaving the editor would disconnect a bot
 * @param {boolean} [manner.onlyNews] for a page that they may have opened long after the lesson
 * @returns {(go: Destination | null) => void}
 */
export function follower(room, { stays = false, onlyNews = false } = {}) {
  const name = `class ${room}`;
  let justOpened = true;
  return (go) => {
    const isNew = go && go.key !== sessionStorage.getItem(name);
    if (go) sessionStorage.setItem(name, go.key);
    const mayLeave = justOpened ? go?.urgent && !onlyNews : go?.urgent || !stays;
    justOpened = false;
    if (isNew && mayLeave && go.url !== location.pathname) location.assign(go.url);
  };
}
