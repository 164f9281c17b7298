import { verdict } from "../classroom/show.js";
import { gettext } from "../common/i18n.js";

/**
 * The big right or wrong, once a question's answer is out.
 * @param {import("./types.js").Moment} moment
 */
export function verdictOn({ reveal, choice = null }) {
  if (!reveal || reveal.answer === null) return null;
  if (choice === null) return verdict("none", gettext("No answer"), "");
  return choice === reveal.answer
    ? verdict("right", gettext("Right!"), "")
    : verdict("wrong", gettext("Not quite"), "");
}
