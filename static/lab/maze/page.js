/** The address holds the maze, so that it outlasts a reload and can be sent to someone. */

import { byId, fill, readJson } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { linkField } from "../../common/widgets.js";
import { mount } from "./exhibit.js";

/** Safari refuses more than a hundred changes of the address in a short time. */
const SETTLING_MILLISECONDS = 300;
let timer = 0;

const showLink = () => fill(byId("link"), linkField(gettext("Link to this maze"), location.href));

/** @param {import("./types.js").Options} options */
function onEdit(options) {
  const query = new URLSearchParams(Object.entries(options).map(([name, value]) => [name, String(value)]));
  query.set("rows", options.rows.join("-"));
  query.delete("edit");
  clearTimeout(timer);
  timer = setTimeout(() => {
    history.replaceState(null, "", `?${query}`);
    showLink();
  }, SETTLING_MILLISECONDS);
}

showLink();
mount(byId("exhibit"), { options: readJson("options"), place: "alone", onEdit });
