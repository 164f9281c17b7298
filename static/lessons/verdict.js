import { verdict } from "../classroom/show.js";
import { gettext } from "../common/i18n.js";

/**
 * The big right or wrong, once a question's answer is out.
 * @param {import("./types.js").Step} step
 * @param {import("./types.js").Moment} moment
 */
export function verdictOn({ choices }, { reveal, choice = null }) {
  if (!reveal || reveal.answer === null) return null;
  if (choice === reveal.answer) return verdict("right", gettext("Right!"));
  const right = gettext("The answer: %(answer)s", { answer: choices[reveal.answer] });
  return choice === null
    ? verdict("none", gettext("No answer"), right)
    : verdict("wrong", gettext("Not quite"), right);
}
