import { button, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

const CONFIRMATION_MILLISECONDS = 2000;

/**
 * This page's address, with a button that copies it.
 * @param {string} label
 * @param {string} [address] or any other text to copy
 */
export function linkField(label, address = location.origin + location.pathname) {
  const input = html("input", { type: "url", readonly: true, value: address, "aria-label": label });
  const copy = button(gettext("Copy"), async () => {
    input.select();
    // Plain HTTP on a LAN has no clipboard API, but still has the older command.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(address))
      .then(() => true)
      .catch(() => document.execCommand("copy"));
    if (!copied) return;
    copy.textContent = gettext("Copied");
    setTimeout(() => (copy.textContent = gettext("Copy")), CONFIRMATION_MILLISECONDS);
  });
  input.addEventListener("focus", () => input.select());
  return html("div", { class: "inline-form" }, input, copy);
}
