/** Figures that many pages show, in the page's language. */

import { formatNumber } from "./i18n.js";

/**
 * @param {number} value
 * @param {number} [digits] after the decimal point
 */
export function signed(value, digits = 2) {
  return formatNumber(value, digits, { signDisplay: "exceptZero" });
}

/**
 * @param {number} share from 0 to 1
 * @param {number} [digits] after the decimal point
 */
export function percent(share, digits = 0) {
  return formatNumber(share, digits, { style: "percent" });
}

/** @param {Date} moment */
export function formatMoment(moment) {
  const { lang } = document.documentElement;
  return moment.toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} seconds */
export function formatTime(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
