/** Translation, over the catalog that base.html loads. `update_translations` finds the calls. */

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

/** @type {Catalog} */
const catalog = Reflect.get(globalThis, "django");
const language = document.documentElement.lang;

/**
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * Translate, then fill in placeholders such as `%(name)s`.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function gettext(text, values = {}) {
  return fill(catalog.gettext(text), values);
}

/**
 * Like gettext, for a text that means something else elsewhere.
 * @param {string} context
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function pgettext(context, text, values = {}) {
  return fill(catalog.pgettext(context, text), values);
}

/**
 * Like gettext, in the form that suits `count`, which also fills `%(count)s`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Record<string, string | number>} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(catalog.ngettext(one, many, count), { count: formatNumber(count), ...values });
}

/**
 * @param {number} value
 * @param {number} [digits] after the decimal point
 * @param {Intl.NumberFormatOptions} [options]
 */
export function formatNumber(value, digits = 0, options = {}) {
  const fixed = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(language, { ...fixed, ...options }).replace("-", "−");
}
