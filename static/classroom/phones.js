/** Shows the host whether phones can reach the site, through restarts and changes of network. */

import { byId } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { sleep } from "../common/motion.js";

const [ASK_MILLISECONDS, OVERDUE_MILLISECONDS, CONFIRM_MILLISECONDS] = [2000, 45_000, 10_000];
const UNREACHABLE = ["private", "offline", "closed"];

const panel = byId("phones");
const { state: first = "", url = "", origins } = panel.dataset;
let [state, since] = [first, Date.now()];
// Phones that were waiting for a restarted server may be back before this page is.
let confirms = location.hash === "#opened";

/** @param {string} selector */
function all(selector) {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
}

function currentNotice() {
  const lasted = Date.now() - since;
  if (state === "waiting" && lasted >= OVERDUE_MILLISECONDS) return "overdue";
  if (state === "arrived" && !(confirms && lasted < CONFIRM_MILLISECONDS)) return "";
  return state;
}

function draw() {
  const [notice, phones] = [currentNotice(), UNREACHABLE.includes(state) ? "cannot" : "can"];
  panel.dataset.state = state;
  for (const each of all("#phones [data-in]")) each.hidden = each.dataset.in !== notice;
  for (const each of all("[data-phones]")) each.hidden = each.dataset.phones !== phones;
}

async function follow() {
  for (;;) {
    await sleep(ASK_MILLISECONDS);
    const news = await fetchJson(url);
    // The QR codes and links on this page hold the address.
    if (!UNREACHABLE.includes(news.state) && news.origins.join(" ") !== origins) {
      location.reload();
      return;
    }
    if (news.state !== state) [state, since, confirms] = [news.state, Date.now(), true];
    draw();
  }
}

if (confirms) history.replaceState(null, "", location.pathname + location.search);
for (const opener of all("#phones [data-advice]")) {
  opener.addEventListener("click", () => {
    /** @type {HTMLDialogElement} */ (byId("phone-advice")).showModal();
  });
}
// A second click would cancel the answer that brings the host key.
panel.addEventListener("submit", ({ submitter }) => submitter?.setAttribute("disabled", ""));
draw();
// A refusal means that the room is gone or has another host, which the console says itself.
if (state !== "closed") follow().catch(() => (panel.hidden = true));
