/** A page to print. It draws the worksheet's pictures and boards. */

import { byId, readJson } from "../common/dom.js";
import { createFigure } from "./figure.js";

const places = document.querySelectorAll("[data-figure]");
/** @type {import("./types.js").Figure[]} */
const figures = places.length ? readJson("figures") : [];

for (const [index, place] of places.entries()) {
  const figure = createFigure(figures[index], { place: "alone" });
  place.replaceWith(figure?.element ?? "");
}
byId("print").addEventListener("click", () => print());
