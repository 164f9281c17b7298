/** The host's menu beside the wall. On a narrow screen it stands below, and is always open. */

import { byId } from "../common/dom.js";
import { listenForShortcuts } from "../common/input.js";
import { mountTabs } from "../common/widgets.js";
import { emptyScene, lessonScenes, sceneSwitcher } from "./scenes.js";

/** @import { Command, HostFrame } from "./types.js" */

/** @param {Command} command */
export function mountPanel(command) {
  const [page, menu, tabs] = ["console", "menu", "tabs"].map(byId);
  const selectTab = mountTabs(tabs);
  /** @type {ReturnType<typeof sceneSwitcher<HostFrame>>} */
  const showNotes = sceneSwitcher(byId("notes"));
  const isOpen = () => "menu" in page.dataset;
  /** @type {HostFrame} */
  let latest;
  const drawAgain = () => draw(latest);

  /** @param {boolean} opens */
  function toggle(opens) {
    if (page.dataset.wall) return;
    const hadFocus = byId("panel").contains(document.activeElement);
    page.toggleAttribute("data-menu", opens);
    menu.setAttribute("aria-expanded", String(opens));
    if (opens) /** @type {HTMLElement} */ (tabs.querySelector("[aria-selected=true]")).focus();
    else if (hadFocus) byId("dock").focus();
  }

  /** @param {string} tab */
  function open(tab) {
    selectTab(tab);
    toggle(true);
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    const { lesson } = frame;
    if (lesson && !latest?.lesson) selectTab("lessons");
    latest = frame;
    byId("lesson-picker").hidden = Boolean(lesson);
    byId("notes").hidden = !lesson;
    const scenes = lesson && !page.dataset.wall && lessonScenes(drawAgain);
    if (scenes) showNotes(lesson.scene, () => scenes.notes(frame, command), frame);
    else showNotes("", emptyScene, frame);
  }

  selectTab("activities");
  byId("dock").tabIndex = -1;
  menu.addEventListener("click", () => toggle(!isOpen()));
  byId("close-panel").addEventListener("click", () => toggle(false));
  for (const opener of page.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => open(opener.getAttribute("data-opens") ?? ""));
  }
  listenForShortcuts((key) => {
    if (key === "n" && !(isOpen() && !byId("lessons").hidden)) open("lessons");
    else if (key === "m" || key === "n") toggle(!isOpen());
    else if (key === "Escape" && isOpen()) toggle(false);
    else return false;
    return true;
  });
  return { draw, open, close: () => toggle(false) };
}
