/** The position and the play of the lesson's step. */

import { mount } from "../../play/backgammon/board.js";
import { byId, readJson } from "../../common/dom.js";

const { view, hops } = readJson("step-numbers");
const board = mount(byId("step-board"), () => {});
board.configure({ numbering: 0 });
board.show(view);
board.sketch(hops);
