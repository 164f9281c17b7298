import { gettext, ngettext } from "../../common/i18n.js";

export function paces() {
  const limited = [1, 3, 10, 30, 100, 1000].map((moves) => ({
    label: ngettext("%(count)s move a second", "%(count)s moves a second", moves),
    seconds: 1 / moves,
  }));
  return [...limited, { label: gettext("Flat out"), seconds: 0 }];
}

/**
 * How long a slide may take, in milliseconds, so that it ends before the next begins.
 * @param {number} pace seconds a move
 */
export function slideTime(pace) {
  return Math.min(600 * pace, 170);
}
