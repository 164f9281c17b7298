/** A position with its analysis, as text and as an image. Neither needs the clipboard API. */

import { announce, button, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import {
  byEquity,
  cubeVerdicts,
  equity,
  percentage,
  waitingText,
} from "../play/backgammon/analysis.js";
import { BAR, OFF } from "../play/backgammon/position.js";
import { colourName, statusText } from "../play/backgammon/wording.js";
import { choiceText, rulesText } from "./grades.js";

/** @import { Chances } from "../play/backgammon/types.js" */
/** @import { Described, Judged } from "./types.js" */

/** @typedef {Described & {svg: string, rows: string[]}} Diagram */
/** @typedef {{title: string, facts: string[], table: string[][], ids: string[]}} Sheet */

const MOST_PLAYS = 5;
const [WIDTH, MARGIN, LINE, SHARPNESS] = [560, 16, 21, 2];
const [PAPER, INK, FAINT] = ["#fffdf9", "#1d2628", "#586264"];

/** @param {Chances} chances */
function chanceCells({ win, win_gammon: gammon, lose_gammon: gammoned }) {
  return [win, gammon, gammoned].map(percentage);
}

const chanceHeadings = () => [gettext("Win %"), gettext("Gammon %"), gettext("Gammoned %")];

/** @param {Judged} judged */
function playsTable({ decision: { candidates, action: played }, unplayed }) {
  const shown = candidates.filter(({ action }, index) => index < MOST_PLAYS || action === played);
  const best = candidates[0].value;
  const rows = byEquity(shown).map(({ action, value, depth, details }, index) => [
    choiceText(action) + (action === played && !unplayed ? " ←" : ""),
    value > best ? `(${equity(value)})` : equity(value),
    index && value <= best ? equity(value - best) : "",
    ...chanceCells(details.chances),
    String(depth),
  ]);
  const [play, ply] = [gettext("Play"), gettext("Ply")];
  return [[play, gettext("Equity"), gettext("Loss"), ...chanceHeadings(), ply], ...rows];
}

/** @param {Judged} judged */
function cubeTable({ view, decision: { candidates, details, depth } }) {
  const verdicts = cubeVerdicts(view);
  const doubles = [
    [verdicts.double_take, equity(details.double_take)],
    [verdicts.double_pass, equity(details.double_pass)],
  ];
  return [
    [colourName(view.turn), gettext("Equity"), ...chanceHeadings(), gettext("Ply")],
    [waitingText(view), equity(details.no_double), ...chanceCells(details.chances), String(depth)],
    ...(candidates.length > 1 ? doubles : []),
  ];
}

/** @param {Judged} judged */
function choices({ view, decision: { action, candidates, details }, loss, unplayed }) {
  const verdict = Reflect.get(cubeVerdicts(view), details.verdict ?? "");
  const played = gettext("Played: %(play)s", { play: choiceText(action) });
  return [
    ...(verdict && candidates.length > 1 ? [gettext("Best: %(play)s", { play: verdict })] : []),
    ...(unplayed ? [] : [loss > 0 ? `${played} (${equity(-loss)})` : played]),
  ];
}

/** @param {Diagram} diagram */
function terms(diagram) {
  const { length, crawford, cube, cube_owner: owner } = diagram.view;
  const owned = { name: colourName(owner ?? 0), value: cube ?? 1 };
  const parts = [
    length > 0 && gettext("Match to %(length)s", { length }),
    crawford && gettext("Crawford"),
    rulesText(diagram),
    owner !== null && gettext("%(name)s owns the cube at %(value)s", owned),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Diagram} diagram
 * @param {Judged} analysis
 * @returns {Sheet}
 */
function sheetOf(diagram, analysis) {
  const { view } = diagram;
  const [judged, names] = [{ ...analysis, view }, [0, 1].map(colourName)];
  const players = view.sides.map((side, seat) =>
    gettext("%(name)s: score %(score)s, %(pips)s pips, %(bar)s on the bar, %(off)s off", {
      name: names[seat],
      score: view.score[seat],
      pips: view.pips[seat],
      bar: side[BAR],
      off: side[OFF],
    }),
  );
  return {
    title: statusText(view, { names, you: null }),
    facts: [terms(diagram), ...players, ...choices(judged)],
    table: view.dice ? playsTable(judged) : cubeTable(judged),
    ids: [diagram.id, `GNUBG ID: ${diagram.gnubg_id}`],
  };
}

/**
 * @param {string[][]} table
 * @param {(text: string) => number} measure
 */
function columnWidths(table, measure) {
  return table[0].map((_, column) => Math.max(...table.map((row) => measure(row[column] ?? ""))));
}

/**
 * @param {string[]} board
 * @param {Sheet} sheet
 */
function asText(board, { title, facts, table, ids }) {
  const widths = columnWidths(table, (text) => text.length);
  const rows = table.map((row) =>
    row.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))).join("  "),
  );
  return [ids, board, [title, ...facts], rows].map((lines) => lines.join("\n")).join("\n\n");
}

/**
 * @param {string} svg
 * @param {Sheet} sheet
 */
async function asImage(svg, { title, facts, table, ids }) {
  const board = html("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await board.decode();
  const inner = WIDTH - 2 * MARGIN;
  const boardHeight = Math.round((inner * board.height) / board.width);
  const lines = facts.length + table.length + ids.length + 2.5;
  const height = Math.round(2 * MARGIN + boardHeight + LINE * lines);
  const canvas = html("canvas", { width: SHARPNESS * WIDTH, height: SHARPNESS * height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, WIDTH, height);
  pen.drawImage(board, MARGIN, MARGIN, inner, boardHeight);

  let y = MARGIN + boardHeight + LINE / 2;
  /**
   * @param {string} font
   * @param {string} colour
   */
  function style(font, colour) {
    Object.assign(pen, { font: `${font} sans-serif`, fillStyle: colour });
  }
  /** @param {string} text */
  const write = (text) => pen.fillText(text, MARGIN, (y += LINE), inner);
  style("bold 17px", INK);
  write(title);
  style("14px", INK);
  facts.forEach(write);
  y += LINE / 2;
  style("13px", INK);
  const widths = columnWidths(table, (text) => pen.measureText(text).width + 8);
  const scale = inner / widths.reduce((sum, width) => sum + width);
  table.forEach((row, index) => {
    style("13px", index ? INK : FAINT);
    let x = MARGIN;
    y += LINE;
    row.forEach((cell, column) => {
      const width = scale * widths[column];
      pen.textAlign = column ? "right" : "left";
      pen.fillText(cell, column ? x + width : x, y, width - 4);
      x += width;
    });
  });
  y += LINE / 2;
  pen.textAlign = "left";
  style("12px", FAINT);
  ids.forEach(write);
  return canvas;
}

/**
 * @param {string} label
 * @param {() => Promise<boolean> | boolean} copy
 * @param {string} otherwise what to do by hand
 */
function copyButton(label, copy, otherwise) {
  const result = html("span", { class: "muted small" });
  const press = async () => {
    result.textContent = (await copy()) ? gettext("Copied") : otherwise;
    announce(result.textContent);
  };
  return { control: button(label, press, "small primary"), result };
}

/** @param {string} text */
function drawText(text) {
  const attributes = { readonly: true, wrap: "off", rows: text.split("\n").length };
  const field = html("textarea", { "aria-label": gettext("As text"), ...attributes }, text);
  const copy = () => {
    field.select();
    // Unlike the clipboard API, this works over plain HTTP.
    return document.execCommand("copy");
  };
  const byHand = gettext("The text is selected. Copy it by hand.");
  const { control, result } = copyButton(gettext("Copy text"), copy, byHand);
  return html("div", { class: "stack" }, html("p", { class: "row" }, control, result), field);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} title
 */
function drawImage(canvas, title) {
  const href = canvas.toDataURL("image/png");
  const download = { class: "button small", href, download: "backgammon-position.png" };
  const copy = () => {
    /** @type {Promise<Blob>} */
    const png = new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
    const written = navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
    return written.then(() => true).catch(() => false);
  };
  const byHand = gettext("To copy it, hold or right-click the image.");
  const { control, result } = copyButton(gettext("Copy image"), copy, byHand);
  if (!("ClipboardItem" in window && navigator.clipboard)) {
    [control.hidden, result.textContent] = [true, byHand];
  }
  const save = html("a", download, gettext("Download image"));
  const buttons = html("p", { class: "row" }, control, save, result);
  return html("div", { class: "stack" }, buttons, html("img", { src: href, alt: title }));
}

/**
 * @param {Diagram} diagram
 * @param {Judged} judged
 */
export async function drawCopies(diagram, judged) {
  const sheet = sheetOf(diagram, judged);
  const image = drawImage(await asImage(diagram.svg, sheet), sheet.title);
  return [drawText(asText(diagram.rows, sheet)), image];
}
