/** The stepper's own page. Its address holds the options, the step and whether it asks. */

import { byId, fill, html } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { listenForShortcuts } from "../common/input.js";
import { Controls } from "./controls.js";
import { gameIn, Setup } from "./setup.js";
import { fetchTrace, mountStepper, queryOf } from "./stepper.js";

/** @import { Options, Trace } from "./types.js" */

const FIELDS = "algorithm example leaves percent game size position depth width simulations phases seed";
// Safari throws once a page has changed its address a hundred times in ten seconds.
const ADDRESS_MILLISECONDS = 150;

const [stage, query] = [byId("stage"), new URLSearchParams(location.search)];
const algorithms = [...byId("algorithms").querySelectorAll("button")];
const controls = new Controls(writeAddress);
const setup = new Setup(change);
/** @type {Options} */
let options = Object.fromEntries(FIELDS.split(" ").map((name) => [name, query.get(name) ?? undefined]));
options.moves = query.getAll("move");
options.algorithm ??= gameIn(options)?.has_chance ? "expectimax" : "minimax";
/** @type {Trace | null} */
let trace = null;
let [requests, addressTimer] = [0, 0];

function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => {
    const shown = { step: controls.at || undefined, ask: controls.asks || undefined };
    history.replaceState(null, "", `?${queryOf({ ...options, ...shown })}`);
  }, ADDRESS_MILLISECONDS);
}

/**
 * What is refused changes nothing.
 * @param {Options} changes
 * @param {number} [step]
 */
async function change(changes, step = 0) {
  const [wanted, request] = [{ ...options, ...changes }, ++requests];
  stage.ariaBusy = "true";
  try {
    const found = await fetchTrace({ ...wanted, phases: wanted.phases ?? true });
    const place = html("div");
    const stepper = found.steps.length ? await mountStepper(place, found, { fits: true }) : null;
    if (request !== requests) return stepper?.close();
    [options, trace] = [{ ...wanted, moves: found.setup?.moves }, found];
    fill(stage, stepper ? place : html("p", { class: "stepper-message" }, gettext("This game is over.")));
    controls.attach(stepper, step);
    setup.refuse("");
    writeAddress();
  } catch (error) {
    if (request !== requests) return;
    setup.refuse(messageOf(error));
    if (!trace) controls.attach(null, 0);
    showSetup(true);
  }
  for (const each of algorithms) {
    each.ariaPressed = String(each.value === options.algorithm);
    each.disabled = Boolean(gameIn(options)?.has_chance) && !["expectimax", "uct"].includes(each.value);
  }
  await setup.show(options, trace);
  stage.ariaBusy = "false";
}

/** @param {string} algorithm */
function chooseAlgorithm(algorithm) {
  const sharesNumbers = [algorithm, options.algorithm].every((each) => ["minimax", "alpha-beta"].includes(each));
  change({ algorithm, leaves: sharesNumbers ? options.leaves : undefined });
}

/** @param {boolean} isShown */
function showSetup(isShown) {
  byId("setup").hidden = !isShown;
  byId("change").ariaExpanded = String(isShown);
}

/** @param {boolean} asks */
function setAsking(asks) {
  controls.asks = asks;
  byId("asks").ariaPressed = String(asks);
  controls.goTo(controls.at);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

listenForShortcuts((key) => {
  const [back, on] = [-1, 1].map((by) => () => controls.goTo(controls.at + by));
  const command = {
    ArrowLeft: back,
    PageUp: back,
    ArrowRight: on,
    PageDown: on,
    " ": on,
    ArrowUp: () => controls.finishBranch(),
    Home: () => controls.goTo(0),
    End: () => controls.goTo(Infinity),
    p: () => controls.togglePlay(),
    f: toggleFullScreen,
    Escape: () => showSetup(false),
  }[key];
  command?.();
  return Boolean(command);
});
for (const each of algorithms) each.addEventListener("click", () => chooseAlgorithm(each.value));
byId("asks").addEventListener("click", () => setAsking(!controls.asks));
byId("change").addEventListener("click", () => showSetup(Boolean(byId("setup").hidden)));
byId("done").addEventListener("click", () => showSetup(false));
byId("full-screen").addEventListener("click", toggleFullScreen);
byId("full-screen").hidden = !document.fullscreenEnabled;
fill(byId("controls"), controls.element);
setAsking(query.get("ask") === "true");
change({}, Math.trunc(Number(query.get("step"))) || 0);
