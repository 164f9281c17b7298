/** The board without its pieces. */

import { svg } from "../../common/dom.js";
import { RAIL } from "./layout.js";

/** @import { Layout } from "./layout.js" */

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/**
 * @param {Layout} layout
 * @param {number} seat
 * @param {number} point
 */
export function triangle(layout, seat, point) {
  const { x, y, way } = layout.base(seat, point);
  const half = layout.pitch / 2 - 2;
  return `M${x - half} ${y}H${x + half}L${x} ${y + way * (layout.pointLength - 10)}z`;
}

/** @param {Layout} layout */
export function drawSurface(layout) {
  const { width, height, pitch, top, field } = layout;
  const halves = [0, 1].map((seat) => ({
    x: layout.half(seat).x - 3 * pitch,
    y: top,
    width: 6 * pitch,
    height: field,
  }));
  return [
    svg("rect", { class: "bg-frame", x: 2, y: 2, width: width - 4, height: height - 4, rx: 26 }),
    ...halves.map((box) => svg("rect", { class: "bg-felt", ...box })),
    ...POINTS.map((point) =>
      svg("path", {
        class: point % 2 ? "bg-point odd" : "bg-point",
        d: triangle(layout, 0, point),
        "data-point": point,
      }),
    ),
    ...halves.map((box) => svg("rect", { class: "bg-rim", ...box, rx: 3 })),
    ...[0, 1].map((seat) =>
      svg("rect", { class: "bg-tray", "data-tray": seat, ...layout.tray(seat), rx: 10 }),
    ),
  ];
}

/**
 * The point numbers as this seat counts them.
 * @param {Layout} layout
 * @param {number} seat
 */
export function drawNumbers(layout, seat) {
  return POINTS.map((point) => {
    const { x, y, way } = layout.base(seat, point);
    return svg("text", { x, y: y - (way * RAIL) / 2 }, String(point));
  });
}

/**
 * A seat's way home: from its 24-point around the board to its tray.
 * @param {Layout} layout
 * @param {number} seat
 */
export function drawWayHome(layout, seat) {
  const radius = layout.field / 2 - layout.pointLength - 24;
  const [start, corner, end] = [24, 13, 1].map((point) => layout.base(seat, point));
  const [out, back] = [start, end].map(({ way }) => layout.height / 2 - way * radius);
  const homeward = Math.sign(end.x - corner.x);
  const bend = corner.x + homeward * radius;
  const sweep = Number(homeward * start.way < 0);
  /** @type {(x: number, y: number, size: number) => string} A negative size points left. */
  const head = (x, y, size) => `M${x - size} ${y - size}l${size} ${size} ${-size} ${size}`;
  const heads = [
    ...[24, 19, 16].map((point) => head(layout.base(seat, point).x, out, -18 * homeward)),
    ...[9, 6].map((point) => head(layout.base(seat, point).x, back, 18 * homeward)),
    head(end.x + 20 * homeward, back, 28 * homeward),
  ];
  const way = `M${start.x} ${out}H${bend}A${radius} ${radius} 0 0 ${sweep} ${bend} ${back}H${end.x}`;
  return [svg("path", { class: "track", d: way }), svg("path", { d: heads.join("") })];
}
