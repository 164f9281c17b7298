/** People play against the bot: its author, and whoever has the link. It runs in this page. */

import { button, byId, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { linkField, row, table } from "../common/widgets.js";
import { Player } from "./player.js";
import { commandField, relayCommand } from "./relaying.js";
import { EditorError } from "./store.js";
import { isFit } from "./tryout.js";

/** @import { Challenge, ChallengeGame, Editor } from "./editor-parts.js" */
/** @import { Code } from "./code.js" */

const REFRESH_MILLISECONDS = 4000;

/** @param {ChallengeGame[]} games */
function gamesTable(games) {
  const results = {
    playing: gettext("still playing"),
    won: gettext("your bot won"),
    lost: gettext("your bot lost"),
    drawn: gettext("a draw"),
  };
  const rows = games.map(({ challenger, url, result, had_hints: hadHints }) => {
    const link = result === "playing" ? gettext("Watch") : gettext("Replay");
    const hints = hadHints && html("small", { class: "muted" }, ` ${gettext("with hints")}`);
    return row(html("span", {}, html("bdi", {}, challenger), hints), [
      html("span", { class: `bot-${result}` }, results[result]),
      html("a", { href: url, target: "_blank" }, link),
    ]);
  });
  return table([gettext("Challenger"), gettext("Result"), gettext("Game")], rows);
}

/**
 * Over the editor, since a phone or tablet puts a hidden tab to sleep, and the bot with it.
 * @param {string} url
 */
function showBoard(url) {
  const frame = html("iframe", { src: url, title: gettext("Game") });
  const back = button(gettext("Back to the editor"), () => dialog.close(), "small");
  const dialog = html("dialog", { class: "bot-own-board", "aria-label": gettext("Game") }, back, frame);
  frame.addEventListener("load", () => {
    // No other page may be framed.
    frame.contentDocument?.head.append(html("base", { target: "_blank" }));
    frame.contentDocument?.querySelectorAll(".site-header, .site-footer").forEach((bar) => bar.remove());
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {Editor} editor
 * @param {Code} code
 */
export function mountChallenging(editor, code) {
  const { store, attempt } = editor;
  const ownGame = /** @type {HTMLFormElement} */ (byId("own-game"));
  const byRelay = /** @type {HTMLInputElement} */ (byId("by-relay"));
  const name = /** @type {HTMLInputElement | null} */ (document.getElementById("bot-name"));
  const [redrawLink, redrawGames, redrawCommand] = ["link", "games", "command"].map((part) =>
    redrawer(byId(`challenge-${part}`)),
  );
  const player = new Player(editor, "challenge", {
    changed: draw,
    waiting: gettext("ready for challengers. Keep this page open."),
  });

  /** @param {{do: string, name?: string, side?: string, settings?: object}} asked */
  async function change(asked) {
    const answer = await store.request("challenge", asked);
    await store.refresh();
    return answer;
  }

  /** The code in the editor takes over every game, also one that an error has paused. */
  async function connect() {
    const bot = await store.keep();
    if (byRelay.checked) return;
    if (!(await isFit(editor, player, bot))) {
      throw new EditorError(gettext("This code cannot play yet."));
    }
    await player.play(bot, async () => (await change({ do: "open" })).token);
  }

  async function playAgainstIt() {
    await connect();
    const { side = "", ...settings } = Object.fromEntries(new FormData(ownGame));
    const { url } = await change({ do: "play", side: String(side), settings });
    if (matchMedia("(pointer: coarse)").matches) return showBoard(url);
    byId("own-board-link").setAttribute("href", url);
    byId("own-board").hidden = false; // For a browser that blocks the new tab.
    open(url, "bot-board");
  }

  async function share() {
    await connect();
    await change({ do: "share", name: name?.value ?? "" });
  }

  async function rest() {
    player.stop(gettext("Your bot is resting. Its games wait."));
    await change({ do: "rest" });
  }

  /** @param {NonNullable<Challenge["address"]>} address */
  function drawLink({ url, picture, is_local: isLocal }) {
    const advice = gettext(
      "This address works only on this computer. For other devices, start Playground with --lan and use the address that it prints.",
    );
    return [
      html("img", { src: picture, alt: gettext("The link as a QR code") }),
      linkField(gettext("Challenge link"), url),
      html(
        "div",
        { class: "row" },
        !player.isOn && !byRelay.checked && button(gettext("Wake it"), () => attempt(connect), "small primary"),
        button(gettext("Revoke the link"), () => attempt(() => change({ do: "revoke" })), "small"),
      ),
      isLocal && html("p", { class: "muted small" }, advice),
    ];
  }

  function draw() {
    const { address, games = [], relay } = store.history.challenge ?? {};
    byId("challenge-controls").hidden = byId("challenged").hidden = !player.isOn;
    byId("share-form").hidden = Boolean(address);
    byId("challenge-link").hidden = !address;
    redrawLink([address, player.isOn, byRelay.checked], () => (address ? drawLink(address) : []));
    redrawGames(games, () => [games.length > 0 && gamesTable(games)]);
    const command = byRelay.checked && relay && relayCommand(relay, [], code.source.language);
    redrawCommand(command, () => [command && commandField(gettext("To take challenges"), command)]);
  }

  /**
   * @param {HTMLElement} form
   * @param {() => Promise<unknown>} task
   */
  function onSubmit(form, task) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      form.querySelector("button")?.toggleAttribute("disabled", true);
      await attempt(task);
      form.querySelector("button")?.toggleAttribute("disabled", false);
    });
  }

  onSubmit(ownGame, playAgainstIt);
  onSubmit(byId("share-form"), share);
  byId("challenge-update").addEventListener("click", () => attempt(connect));
  byId("challenge-stop").addEventListener("click", () => attempt(rest));
  byRelay.addEventListener("change", () =>
    attempt(async () => {
      await store.keep();
      if (byRelay.checked) player.stop("");
      await change({ do: byRelay.checked ? "rest" : "open" });
    }),
  );
  store.addEventListener("history", draw);
  // A game may end by the challenger's move while the bot is at another board.
  setInterval(() => {
    const isWatched = !document.hidden && !byId("challenge").hidden;
    if (isWatched && store.history.challenge) store.refresh();
  }, REFRESH_MILLISECONDS);
  draw();

  const known = store.history.challenge;
  if (name && known) name.value = known.name;
  const isAwaited = known?.address || known?.games.some(({ result }) => result === "playing");
  if (known?.source && isAwaited) {
    const { source, token } = known;
    attempt(async () => player.play(await store.read(source), async () => token));
  }
}
