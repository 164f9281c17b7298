/** Sends match files one at a time, and lists those that were refused. */

import { byId, fill, html } from "../common/dom.js";
import { messageOf, postForJson } from "../common/fetch-json.js";
import { gettext, ngettext } from "../common/i18n.js";

const MOST_FILES = 200;
/** More than any match file, and less than a request may hold. The server names the cause. */
const MOST_BYTES = 2 ** 24 + 1;

/**
 * @param {File} file
 * @param {string} player
 * @returns {Promise<{review: string, new: boolean, seat: number | null}>}
 */
export function uploadMatch(file, player) {
  const fields = new FormData();
  fields.set("file", file.slice(0, MOST_BYTES), file.name);
  fields.set("player", player);
  return postForJson("/coach/upload", fields);
}

/**
 * @param {File} file
 * @param {string} player
 * @returns {Promise<{added: boolean, remark: string}>}
 */
async function send(file, player) {
  try {
    const answer = await uploadMatch(file, player);
    if (!answer.new) return { added: false, remark: gettext("This match is here already.") };
    const unnamed = gettext("Added, but %(player)s is not in it. Pick your side below.", {
      player,
    });
    return { added: true, remark: player.trim() && answer.seat === null ? unnamed : "" };
  } catch (error) {
    return { added: false, remark: messageOf(error) };
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} sent hears when a batch is through
 */
export function mountUpload(form, sent) {
  const [state, faults] = ["upload-state", "upload-faults"].map(byId);
  const [picker, player] = ["files", "player"].map(
    (id) => /** @type {HTMLInputElement} */ (byId(id)),
  );
  /** Files that are dropped during an upload wait for it. */
  let uploads = Promise.resolve();

  /** @param {File[]} files */
  async function upload(files) {
    if (files.length > MOST_FILES) {
      state.textContent = gettext("Choose at most %(most)s files at once.", { most: MOST_FILES });
      return;
    }
    let added = 0;
    for (const [index, file] of files.entries()) {
      const counts = { number: index + 1, total: files.length };
      state.textContent = gettext("Reading file %(number)s of %(total)s…", counts);
      const outcome = await send(file, player.value);
      const line = html("li", {}, html("bdi", {}, file.name), html("span", {}, outcome.remark));
      if (outcome.remark) faults.append(line);
      if (outcome.added) added += 1;
    }
    state.textContent = ngettext(
      "%(count)s match was added.",
      "%(count)s matches were added.",
      added,
    );
    sent();
  }

  /** @param {FileList | null | undefined} chosen */
  function take(chosen) {
    const files = [...(chosen ?? [])];
    if (!files.length) return;
    fill(faults);
    uploads = uploads.then(() => upload(files));
  }

  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  // A file that misses the form would replace the page.
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  });
}
