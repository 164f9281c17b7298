/** Fills the browser's cache with Python while a student waits in the lobby. */

import { readJson } from "../common/dom.js";

// A class arrives all at once, and its Wi-Fi has pages to carry first.
const SPREAD_MILLISECONDS = 3000;

async function preload() {
  for (const url of Object.values(readJson("python-files"))) {
    await (await fetch(url, { priority: "low" })).blob();
  }
}

if (!Reflect.get(navigator, "connection")?.saveData) {
  // The editor fetches whatever is missing, and says so if it cannot.
  setTimeout(() => preload().catch(() => {}), SPREAD_MILLISECONDS * Math.random());
}
