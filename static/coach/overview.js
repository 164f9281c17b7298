/** The coach's front page: PR over time, and uploads. */

import { mountChart } from "../site/chart.js";
import { byId, fill, html, readJson } from "../site/dom.js";
import { messageOf, postForJson } from "../site/fetch-json.js";
import { gettext, ngettext } from "../site/i18n.js";

const MOST_FILES = 200;
/** More than any .mat file, and less than a request may hold. The server names the cause. */
const MOST_BYTES = 300_000;

/** @param {HTMLElement} element */
function drawHistory(element) {
  /** @type {number[][]} */
  const points = readJson("points");
  const draw = mountChart(element, { title: gettext("PR over time"), across: gettext("Matches") });
  draw([2, 1].map((column) => ({ label: "", points: points.map((at) => [at[0], at[column]]) })));
}

/**
 * @param {File} file
 * @param {string} player
 * @returns {Promise<string | null>} what went wrong
 */
async function send(file, player) {
  const fields = new FormData();
  fields.set("file", file.slice(0, MOST_BYTES), file.name);
  fields.set("player", player);
  try {
    const answer = await postForJson("/coach/upload", fields);
    return answer.new ? null : gettext("This match is here already.");
  } catch (error) {
    return messageOf(error);
  }
}

/** @param {HTMLFormElement} form */
function mountUpload(form) {
  const [state, faults] = ["upload-state", "upload-faults"].map(byId);
  const [picker, player] = ["files", "player"].map(
    (id) => /** @type {HTMLInputElement} */ (byId(id)),
  );
  let sending = false;

  /** @param {File[]} files */
  async function upload(files) {
    if (sending || !files.length) return;
    fill(faults);
    if (files.length > MOST_FILES) {
      state.textContent = gettext("Choose at most %(most)s files at once.", { most: MOST_FILES });
      return;
    }
    sending = true;
    form.dataset.keep = "";
    for (const [index, file] of files.entries()) {
      const counts = { number: index + 1, total: files.length };
      state.textContent = gettext("Reading file %(number)s of %(total)s…", counts);
      const fault = await send(file, player.value);
      if (fault) faults.append(html("li", {}, html("bdi", {}, file.name), html("span", {}, fault)));
    }
    sending = false;
    const added = files.length - faults.children.length;
    if (added === files.length) return location.assign(location.pathname);
    const done = ngettext("%(count)s match was added.", "%(count)s matches were added.", added);
    fill(
      state,
      done,
      " ",
      added > 0 && html("a", { href: location.pathname }, gettext("Show them")),
    );
  }

  picker.addEventListener("change", () => {
    upload([...(picker.files ?? [])]);
    picker.value = "";
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", (event) => {
    event.preventDefault();
    upload([...(event.dataTransfer?.files ?? [])]);
  });
}

const [chart, uploadForm] = ["history", "upload"].map((id) => document.getElementById(id));
if (chart) drawHistory(chart);
if (uploadForm instanceof HTMLFormElement) mountUpload(uploadForm);
