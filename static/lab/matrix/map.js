/** The plane of α and β, shaded where α(α + 2β) exceeds the game's threshold. */

import { fill, svg } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { clamp, makeKnob } from "./dragging.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [42, 306, 14, 278];
const [MOST_ALPHA, MOST_BETA] = [2, 5];
const BORDER_POINTS = 100;

/** @param {number} alpha */
const across = (alpha) => LEFT + ((RIGHT - LEFT) * alpha) / MOST_ALPHA;
/** @param {number} beta */
const down = (beta) => BOTTOM - ((BOTTOM - TOP) * beta) / MOST_BETA;

function axes() {
  const alphas = [0, 0.5, 1, 1.5, 2].map((alpha) =>
    svg("text", { x: across(alpha), y: BOTTOM + 14 }, formatNumber(alpha, alpha % 1 ? 1 : 0)),
  );
  const betas = [0, 1, 2, 3, 4, 5].map((beta) =>
    svg("text", { x: LEFT - 13, y: down(beta) }, formatNumber(beta)),
  );
  return [
    ...alphas,
    ...betas,
    svg("text", { class: "mx-axis", x: (LEFT + RIGHT) / 2, y: BOTTOM + 32 }, "α"),
    svg("text", { class: "mx-axis", x: 9, y: (TOP + BOTTOM) / 2 }, "β"),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {(alpha: number, beta: number) => void} choose
 * @returns {(alpha: number, beta: number, threshold: number) => void} draws
 */
export function mountMap(element, choose) {
  const picture = svg("svg", { class: "mx-picture", viewBox: "0 0 320 320" });
  const size = { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP };
  const [area, region] = [svg("rect", size), svg("polygon", { class: "mx-region" })];
  const caption = { class: "mx-guaranteed", x: RIGHT - 8, y: TOP + 14 };
  const strides = [across(0.05) - LEFT, BOTTOM - down(0.1)];
  const knob = makeKnob(picture, area, strides, (x, y) =>
    choose(
      MOST_ALPHA * clamp((x - LEFT) / (RIGHT - LEFT), 0, 1),
      MOST_BETA * clamp((BOTTOM - y) / (BOTTOM - TOP), 0, 1),
    ),
  );
  fill(picture, area, region, svg("text", caption, gettext("Guaranteed")), ...axes(), knob.element);
  fill(element, picture);

  return (alpha, beta, threshold) => {
    const border = Array.from({ length: BORDER_POINTS + 1 }, (_, at) => {
      const height = MOST_BETA * (at / BORDER_POINTS) ** 2;
      const least = Math.sqrt(height ** 2 + threshold) - height;
      return [across(Math.min(least, MOST_ALPHA)), down(height)];
    });
    region.setAttribute("points", [...border, [RIGHT, TOP], [RIGHT, BOTTOM]].join(" "));
    const values = { alpha: formatNumber(alpha, 2), beta: formatNumber(beta, 2) };
    knob.put([across(alpha), down(beta)], gettext("α %(alpha)s and β %(beta)s", values));
  };
}
