/** A game against the matchbox machine, beside its boxes. Lessons and the lab's page mount it. */

import { confirmed } from "../../common/dialog.js";
import { button, fill, html, isTaken, redrawer, setText } from "../../common/dom.js";
import { fetchJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";
import { loadStyles } from "../../common/styles.js";
import { loadBoard } from "../../live/load-board.js";
import { tabStorage } from "../tab-storage.js";
import { boxDrawer } from "./boxes.js";
import { MACHINE, Machine, PERSON, newMemory } from "./machine.js";
import { drawRecord } from "./record.js";
import { mountShelf } from "./shelf.js";
import { endingText } from "./wording.js";

/** @import { Memory, Move, Seen } from "./types.js" */

const PRACTICE_MILLISECONDS = 2000;
const PRACTICE_FRAMES = 10;

/**
 * @param {HTMLElement} element
 * @param {{options: {game: string}, place: string, send?: (value: unknown) => Promise<boolean>}} setting
 *   With `send`, the machine is a class's, and learns on the server.
 */
export async function mount(element, { options: { game: name }, place, send }) {
  const [described, look, graph] = await Promise.all([
    loadBoard(`play/boards/file#${name}`),
    fetchJson(`/boards/${name}/look`),
    fetchJson(`/lab/matchbox/${name}/positions`),
    loadStyles("lab/matchbox/exhibit.css"),
  ]);
  const [machine, kept] = [new Machine(graph), tabStorage(`matchbox.${name}`)];
  const actions = new Map(Object.entries(graph.paths).map(([action, path]) => [String(path), action]));
  const drawBox = boxDrawer(machine, look);
  const shelf = mountShelf(machine, drawBox);
  const practiceGames = shelf.isWhole ? 50 : 200;
  const pauseMilliseconds = shelf.isWhole ? 750 : 300;
  /** The game on the board. Whatever waits gives up once this is another list. @type {Seen[]} */
  let game = [];
  /** @type {{seen: Seen, drawn: number} | null} */
  let lastDraw = null;

  const field = html("div", { class: "matchbox-board", tabindex: 0, role: "group", "aria-label": look.title, "data-picture": true });
  const open = html("div", { class: "matchbox-open" });
  const status = html("p", { class: "matchbox-status", role: "status" });
  const record = html("div", { class: "matchbox-record" });
  const next = button(gettext("Next game"), begin, "primary");
  const controls = html(
    "div",
    { class: "matchbox-controls" },
    next,
    !send && place !== "phone" && !(place === "wall" && shelf.isWhole) &&
      button(gettext("Let it practise %(count)s games", { count: practiceGames }), practise),
    (!send || place === "wall") && button(gettext("Start again"), restart, "quiet"),
  );
  const layout = { "data-place": place, "data-many": !shelf.isWhole, "data-shared": Boolean(send) };
  const parts = html("div", {}, field, open, status, controls, record, shelf.element);
  fill(element, html("div", { class: "matchbox", ...layout }, parts));
  const board = described.mount(field.appendChild(html("div")), answer);
  field.addEventListener("keydown", (event) => !isTaken(event) && board.press(event.key) && event.preventDefault());
  // A click must not take the arrow keys from the host's clicker.
  if (place === "wall") parts.addEventListener("mousedown", (event) => event.preventDefault());
  const redrawRecord = redrawer(record);

  const now = () => game[game.length - 1];
  const positions = () => game.map(({ position }) => position);
  const actionOf = (/** @type {Move} */ [path]) => actions.get(String(path.map((cell) => now().order[cell]))) ?? "";

  /** @param {string | null} last */
  function view(last) {
    const [{ order, position }, cells] = [now(), Array(9)];
    const { cells: own, actor, winner, line } = machine.positions[position];
    order.forEach((to, cell) => (cells[to] = own[cell]));
    const ending = actor === null ? { winner, reason: "" } : null;
    const turns = { turn: actor, plies: game.length - 1, last, last_actor: game.length % 2 };
    return { rows: 3, columns: 3, cells, line: line.map((cell) => order[cell]), ending, ...turns };
  }

  function drawMemory() {
    shelf.draw(positions());
    redrawRecord([machine.memory.games, machine.memory.results], () => drawRecord(machine.memory, !shelf.isWhole));
  }

  /** @param {Move} move */
  async function play(move) {
    const [action, { order }, [, position, symmetry]] = [actionOf(move), now(), move];
    game.push({ position, order: graph.symmetries[symmetry].map((/** @type {number} */ cell) => order[cell]) });
    await board.animate(view(action), { haste: 1 });
  }

  function offer() {
    board.offer({ actions: machine.positions[now().position].moves.map(actionOf) });
  }

  function begin() {
    if (document.activeElement === next) field.focus({ preventScroll: true });
    [game, lastDraw, next.disabled] = [[{ position: 0, order: graph.symmetries[0] }], null, true];
    board.show(view(null));
    fill(open, drawBox(null));
    const side = look.sides[PERSON];
    const invitation = gettext("You play %(side)s. Your move.", { side });
    setText(status, machine.canLose() ? invitation : gettext("No way to beat it is left. Try it!"));
    drawMemory();
    offer();
  }

  /** @param {string} action the person's */
  async function answer(action) {
    const own = game;
    await play(machine.positions[now().position].moves.filter((move) => actionOf(move) === action)[0]);
    if (own !== game) return;
    const [seen, { actor, moves, followers }] = [now(), machine.positions[now().position]];
    if (actor !== MACHINE) return finish();
    fill(open, drawBox(seen, { isLarge: true }));
    setText(status, gettext("It opens the box for this position…"));
    drawMemory();
    await sleep(pauseMilliseconds);
    if (own !== game) return;
    const drawn = machine.draw(seen.position, Math.random);
    if (drawn < 0) return finish();
    lastDraw = { seen, drawn };
    fill(open, drawBox(seen, { isLarge: true, drawn }));
    const numbered = gettext("It draws bead %(number)s.", { number: drawn + 1 });
    const said = look.grid.has_steps ? numbered : gettext("It draws a bead from the marked cell.");
    setText(status, said);
    await sleep(pauseMilliseconds);
    if (own !== game) return;
    await play(moves.filter(([, to]) => to === followers[drawn])[0]);
    if (own !== game) return;
    if (machine.positions[now().position].actor === null) return finish();
    setText(status, `${said} ${gettext("Your move.")}`);
    offer();
  }

  async function finish() {
    const [own, played] = [game, positions()];
    const result = machine.result(played);
    const hasResigned = machine.positions[now().position].actor === MACHINE;
    machine.learn(played);
    if (!send) kept.write(machine.memory);
    setText(status, endingText(graph.rule, result, { number: (lastDraw?.drawn ?? 0) + 1, hasResigned }));
    if (lastDraw) fill(open, drawBox(lastDraw.seen, { isLarge: true, drawn: lastDraw.drawn, change: graph.rule[result] }));
    drawMemory();
    next.disabled = false;
    if (field.contains(document.activeElement)) next.focus({ preventScroll: true });
    if (send && !(await send(played)) && own === game) setText(status, gettext("This game did not reach the class’s machine."));
  }

  async function practise() {
    begin();
    const own = game;
    board.offer(null);
    setText(status, gettext("It practises against a partner who looks one move ahead…"));
    for (let frame = 0; frame < PRACTICE_FRAMES && own === game; frame += 1) {
      for (let count = 0; count < practiceGames / PRACTICE_FRAMES; count += 1) machine.practise(Math.random);
      kept.write(machine.memory);
      drawMemory();
      await sleep(PRACTICE_MILLISECONDS / PRACTICE_FRAMES);
    }
    if (own === game) begin();
  }

  async function restart() {
    const warning = gettext("The machine forgets all that it has learned.");
    if (!(await confirmed(gettext("Start again?"), warning, gettext("Start again")))) return;
    if (send) await send("restart");
    else kept.write((machine.memory = newMemory()));
    begin();
  }

  if (!send) machine.memory = kept.read() ?? machine.memory;
  begin();
  return {
    /** @param {{state: Memory | null}} moment */
    show({ state }) {
      if (state) machine.memory = structuredClone(state);
      drawMemory();
    },
    close() {
      game = [];
    },
  };
}
