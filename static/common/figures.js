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
