/** The two boards of the lesson's step. */

import { byId, readJson } from "../../common/dom.js";
import { mount } from "../../play/twenty48/board.js";

/** @type {{cells: number[], next_cells: number[], tuple: number[]}} */
const step = readJson("step-numbers");
mount(byId("step-board")).show({ cells: step.cells });
mount(byId("next-board")).show({ cells: step.next_cells });
const cells = byId("step-board").querySelectorAll(".t48-cell");
for (const cell of step.tuple) cells[cell].classList.add("lab-outlined");
