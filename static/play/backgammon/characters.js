/** The agents' faces and lines, which the page brings along for each seat. */

import { byId, fill, html, readJson } from "../../common/dom.js";

/** @import { Page } from "./board.js" */
/** @typedef {{face: string, greeting: string, won: string, lost: string}} Character */

/** @type {(Character | null)[]} */
export const characters = readJson("table").characters;

/** A greeting stays for this many steps: one turn for each side. */
const GREETING_STEPS = 5;

/** @param {{face: string}} character */
export function drawFace({ face }) {
  return html("img", { class: "bg-face", src: face, alt: "" });
}

/**
 * @param {Character} character
 * @param {"greeting" | "won" | "lost"} occasion
 */
export function drawSpeech(character, occasion) {
  return html("p", { class: "speech" }, drawFace(character), html("q", {}, character[occasion]));
}

/** @param {Page} page */
export function mountGreeting({ connection, playback }) {
  const [element, agents] = [byId("greeting"), characters.flatMap((each) => each ?? [])];
  if (agents.length !== 1) return;
  fill(element, drawSpeech(agents[0], "greeting"));
  playback.onChange(() => {
    const isEarly = playback.seq <= GREETING_STEPS && !playback.replaying;
    element.hidden = !(isEarly && connection.plays);
  });
}
