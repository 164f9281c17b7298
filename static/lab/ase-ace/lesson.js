/** Shows where the box of the worked step lies on the map. */

import { byId } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { makeMap } from "../pole/map.js";

const [place, map] = [byId("step-map"), makeMap()];
const box = Number(place.dataset.box);
map.number();
map.mark(box);
map.element.ariaLabel = gettext("Box %(box)s on the map", { box });
place.append(map.element);
